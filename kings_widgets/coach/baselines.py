"""Simple bots with fixed definitions. Lessons rely on their exact replies."""

from kings_widgets.cards import CARDS, Card, Cards
from kings_widgets.games.corner.notation import PASS, SIDES
from kings_widgets.games.corner.rules import building_rule
from kings_widgets.games.corner.view import CornerView
from kings_widgets.games.moves import DRAW, Move
from kings_widgets.games.protocol import View
from kings_widgets.games.way.view import WayView


def run_length(card: Card, hand: Cards) -> int:
    """How many cards of the hand can be laid in a row, starting with this one."""
    follower = next((other for other in hand if not building_rule(other, card)), None)
    return 1 + (run_length(follower, hand) if follower else 0)


def play_everything(view: CornerView) -> Move:
    """Build from the hand; else move a pile; else fill a gap with the head of the longest run."""
    moves = view.legal_moves()
    if DRAW in moves:
        return DRAW
    from_hand = [move for move in moves if move.source in view.hand]
    fills = [move for move in from_hand if move.target in SIDES and not view.piles[move.target]]
    for move in from_hand + [move for move in moves if move.source in SIDES]:
        if move not in fills:
            return move

    def worth(fill: Move) -> tuple[int, int]:
        return run_length(CARDS[fill.source], view.hand), CARDS[fill.source].rank

    return max(fills, key=worth, default=PASS)


def tallest_column(view: WayView) -> Move:
    """Take a card from the tallest column that has one to give; else set aside, draw or redeal."""
    moves = view.legal_moves()
    takes = [move for move in moves if move.target == "waste"]
    return max(takes, key=lambda move: view.heights[int(move.source) - 1], default=moves[0])


def baseline(view: View) -> Move:
    """The plain way to play whichever game this is."""
    if isinstance(view, CornerView):
        return play_everything(view)
    assert isinstance(view, WayView)
    return tallest_column(view)
