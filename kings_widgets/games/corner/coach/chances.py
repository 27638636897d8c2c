"""Playouts: how often a move goes on to win."""

from collections.abc import Sequence

from kings_widgets.core.moves import Move
from kings_widgets.games.corner.coach import quick
from kings_widgets.games.corner.coach.expert import best_turn, expert_turn, other_hands
from kings_widgets.games.corner.coach.families import Families, families
from kings_widgets.games.corner.coach.guesses import guesses
from kings_widgets.games.corner.coach.lines import after, representative
from kings_widgets.games.corner.editions import CornerRules
from kings_widgets.games.corner.view import CornerView

ASSUMES = (
    "The others play every card they can; you finish this turn like the expert, and after that "
    "you play only what you must until you can fill a gap or go out, or the stock is gone."
)
BATCH_SIZE = 25


def _end_of_turn(view: CornerView, move: Move) -> Families:
    if move == view._turn_ender:
        return families(view)
    first, second = expert_turn(after(view, representative(view, move)))
    return first.family(), second.family()


def _end_after_drawing(view: CornerView, card: int) -> Families:
    hand, heads, wants = quick.pack(families(view))
    start, stock = quick.unpack(hand + card, heads, wants), view.stock_size - 1
    first, second = best_turn(start, other_hands(view), stock, not stock, view.rules)
    return first.family(), second.family()


def _wins(end: Families, others: list[int], stock: list[int], rules: CornerRules) -> bool:
    hand, heads, wants = quick.pack(end)
    if not hand:
        return True
    stock, draws_last = stock[:], rules.draw == "end"
    if draws_last and stock:
        hand += stock.pop()
    own = quick.play_kings_and_for_gaps if rules.kings == "forced" else quick.play_for_gaps
    policies = [own] + [quick.play_all] * len(others)
    return quick.winner([hand, *others], heads, wants, stock, policies, 1, draws_last) == 0


def playouts(view: CornerView, moves: Sequence[Move], batch: int) -> list[list[bool]]:
    """For each move, whether it went on to win in each of the same guesses at the hidden cards."""
    deals = list(guesses(view, batch, BATCH_SIZE))

    def results(move: Move) -> list[bool]:
        if not view.drawn:
            return [
                _wins(_end_after_drawing(view, stock[-1]), others, stock[:-1], view.rules)
                for others, stock in deals
            ]
        end = _end_of_turn(view, move)
        return [_wins(end, others, stock, view.rules) for others, stock in deals]

    return [results(move) for move in moves]
