"""A game's moves, with a cursor for undo and redo."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from kings_widgets.core.moves import DRAW, Move
from kings_widgets.core.protocol import Position


class History(NamedTuple):
    """``positions[i]`` is the game before ``moves[i]``. Moves past the cursor can be redone."""

    positions: tuple[Position, ...]
    moves: tuple[Move, ...] = ()
    cursor: int = 0

    @classmethod
    def of(cls, start: Position, moves: Iterable[str] = ()) -> History:
        return reduce(cls.after, moves, cls((start,)))

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.moves)

    def after(self, move: str) -> History:
        here, cursor = self.position, self.cursor
        positions = (*self.positions[: cursor + 1], here.play(move))
        return History(positions, (*self.moves[:cursor], here._read(move)), cursor + 1)

    def deals(self) -> list[History]:
        """A match's deals, up to the cursor, each as a game of its own. A plain game is one."""
        if self.position._deal() is self.position:
            return [self]
        ends = [index for index in range(self.cursor) if self.positions[index]._is_paused()]
        spans = zip([0, *(end + 1 for end in ends)], [*ends, self.cursor], strict=True)
        positions = tuple(position._deal() for position in self.positions)
        return [History(positions[a : b + 1], self.moves[a:b], b - a) for a, b in spans]

    def turn_start(self) -> int:
        """Where the present run of plays began: after the last draw, or another seat's move."""
        at, seat = self.positions, self.position.turn
        breaks = (i + 1 for i in range(self.cursor) if self.moves[i] == DRAW or at[i].turn != seat)
        return max(breaks, default=0)

    def turns_ended(self) -> int:
        """How many of seat 0's turns have ended, up to the cursor."""
        at = self.positions
        return sum(at[i].turn == 0 != at[i + 1].turn for i in range(self.cursor))
