"""Decide whether a position can be won by a player who knows every card."""

from dataclasses import dataclass

from kings_widgets.coach.way.beam import Search
from kings_widgets.coach.way.hope import Hope
from kings_widgets.coach.way.openings import openings
from kings_widgets.games.moves import Move
from kings_widgets.games.way.position import KingsWay
from kings_widgets.words import count

_QUICK_WIDTHS = (20, 120)
_FIRST_GUIDED_WIDTH = 30


@dataclass(frozen=True, repr=False)
class Solution:
    """Whether a position can be won with every card known, and ``moves`` that win it."""

    winnable: bool
    moves: list[Move]

    def __repr__(self) -> str:
        if not self.winnable:
            verdict = "no way of playing wins"
        elif self.moves:
            verdict = f"this can be won in {count(len(self.moves), 'move')}"
        else:
            verdict = "this game is already won"
        return f"The solver sees the hidden cards: {verdict}."


def solve(game: KingsWay) -> Solution:
    """Decide exactly whether the position can be won. This sees the hidden cards."""
    if not isinstance(game, KingsWay):
        raise TypeError(
            "solve needs a King's Way position with its hidden cards, such as "
            f"KingsWay.deal(1), not a {type(game).__name__}."
        )
    starts = openings(game)
    search = Search(game, starts)
    # Narrow searches settle most deals before the costly table of hopeful positions is needed.
    for width in _QUICK_WIDTHS:
        moves, exhaustive = search.run(width)
        if moves is not None or exhaustive:
            return Solution(moves is not None, moves or [])
    hope, width = Hope(game, {start.redeal for start in starts}), _FIRST_GUIDED_WIDTH
    while True:
        moves, exhaustive = search.run(width, hope)
        if moves is not None or exhaustive:
            return Solution(moves is not None, moves or [])
        width *= 6
