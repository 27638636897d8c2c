"""Endings to win with every card face up."""

from kings_widgets.cards import ACE, Card
from kings_widgets.core.dice import Dice
from kings_widgets.core.game import PuzzleKind
from kings_widgets.games.way.position import PACK, KingsWay
from kings_widgets.games.way.rules import building_rule

_TASK = "Every card is face up, and the stock's next card is on top. Clear the columns."


def is_winnable(game: KingsWay) -> bool:
    from kings_widgets.games.way.coach import solve

    return solve(game).winnable


def _lay_out(dice: Dice) -> KingsWay | None:
    """Chains laid backward into the columns, each started by a card of the waste or the stock."""
    pool = list(PACK)
    openers: list[Card] = []
    taken: list[Card] = []
    for _ in range(dice.between(1, 4)):
        openers.append(card := dice.take(pool, [c for c in pool if c.rank != ACE]))
        for _ in range(dice.between(2, 5)):
            if fitting := [other for other in pool if not building_rule(other, card)]:
                taken.append(card := dice.take(pool, fitting))
    columns: list[list[Card]] = [[] for _ in range(dice.between(4, 8))]
    for card in reversed(taken):
        dice.take([column for column in columns if len(column) < 5]).append(card)
    waste, stock = openers[:1], openers[1:]
    if stock and dice.between(0, 1) and (aces := [card for card in pool if card.rank == ACE]):
        # The last chain starts from the bottom of the waste, which an ace must earn.
        waste.insert(0, stock.pop())
        stock.insert(dice.between(0, len(stock)), dice.take(pool, aces))
    return KingsWay.setup(columns, waste, stock) if len(taken) >= 4 else None


PUZZLES = {
    "way-ending": PuzzleKind(
        "King's Way ending",
        lambda *_: (_TASK, {"won": True}),
        _lay_out,
        lambda _, now: not is_winnable(now),
    )
}
