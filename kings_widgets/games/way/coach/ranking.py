"""Each level's order of the moves, and the bots that follow it."""

import random

from kings_widgets.core.moves import Move
from kings_widgets.games.way.coach.chains import Plan, distinct_moves, plans
from kings_widgets.games.way.coach.features import Outlook, score
from kings_widgets.games.way.coach.weights import WEIGHTS
from kings_widgets.games.way.coach.weights_four_up import WEIGHTS as FOUR_UP_WEIGHTS
from kings_widgets.games.way.notation import SET_ASIDE, TAKES
from kings_widgets.games.way.view import WayView
from kings_widgets.words import folded, suggestion

LEVELS = ("beginner", "casual", "expert")
_SHORT_COLUMN = 2


def ranked(view: WayView, level: str) -> list[Plan]:
    """The best plan for each distinct move, best first. Only the expert counts cards."""
    level = known_level(level)
    options = [plan for move in distinct_moves(view) for plan in plans(view, move)]
    if level != "expert":
        options.sort(key=lambda plan: _by_simple_rules(view, plan), reverse=True)
    elif len(options) > 1:
        outlook = Outlook(view)
        options.sort(key=lambda plan: _by_weights(outlook, plan), reverse=True)
    best: dict[Move, Plan] = {}
    for plan in options:
        best.setdefault(plan.move, plan)
    return list(best.values())


def choose(view: WayView, level: str, seed: int) -> Move:
    """The move of the beginner, casual or expert bot. Only the beginner uses the seed."""
    level, moves = known_level(level), view.legal_moves()
    if not moves:
        raise ValueError("This game is over, so there is no move to choose.")
    if len(moves) == 1:
        return moves[0]
    if level != "beginner":
        return ranked(view, level)[0].move
    takes = [move for move in moves if move in TAKES]
    chance = random.Random(f"{seed} {view.heights} {view.stock_size}").random()
    return takes[int(chance * len(takes))]


def known_level(level: str) -> str:
    if folded(level) not in LEVELS:
        raise ValueError(f"{level!r:.40} is not a level. {suggestion(level, LEVELS)}")
    return str(folded(level))


def _by_weights(outlook: Outlook, plan: Plan) -> tuple[bool, float]:
    weights = FOUR_UP_WEIGHTS if outlook.view.rules.face_up > 1 else WEIGHTS
    return _wins(outlook.view, plan), score(outlook.features(plan), weights)


def _wins(view: WayView, plan: Plan) -> bool:
    return len(plan.chain) == sum(view.heights)


def _by_simple_rules(view: WayView, plan: Plan) -> tuple[bool, float, list[int]]:
    """The longest chain, then the taller columns."""
    length: float = len(plan.chain)
    heights = plan.heights(view)
    if plan.move == SET_ASIDE and not view.redealt:
        # A card in the redeal is worth more than one card from a short column.
        length, heights = (length + 0.5, heights) if heights else (1, [_SHORT_COLUMN, 0])
    return _wins(view, plan), length, heights
