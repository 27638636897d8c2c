"""The three levels, and the hoarder that they are measured against."""

from kings_widgets.core.moves import DRAW, Move
from kings_widgets.games.corner.baseline import play_everything
from kings_widgets.games.corner.coach.expert import expert_turn
from kings_widgets.games.corner.coach.lines import after, moves_to, plan_turn
from kings_widgets.games.corner.notation import PASS
from kings_widgets.games.corner.view import CornerView
from kings_widgets.words import suggestion

FEW_CARDS = 4


def hoarder(view: CornerView) -> Move:
    """Play everything if that goes out or the stock is empty. Otherwise only draw."""
    first = play_everything(view)
    if first == DRAW or not view.stock_size:
        return first
    while view.hand and (move := play_everything(view)) != PASS:
        view = after(view, move)
    return PASS if view.hand else first


def expert(view: CornerView) -> Move:
    return next(moves_to(view, expert_turn(view)), PASS) if view.drawn else DRAW


def casual(view: CornerView) -> Move:
    """Shed as much as possible, but think about the last few cards as the expert does."""
    if not view.drawn or len(view.hand) <= FEW_CARDS:
        return expert(view)
    return next(iter(plan_turn(view)), PASS)


BOTS = {"beginner": play_everything, "casual": casual, "expert": expert}


def choose(view: CornerView, level: str, seed: int) -> Move:
    """The move of a bot. No level plays by chance, so the seed changes nothing."""
    if level not in BOTS:
        raise ValueError(f"{level!r:.40} is not a level. {suggestion(level, BOTS)}")
    return BOTS[level](view)
