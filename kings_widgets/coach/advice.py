"""What each game's coach provides. Everything that advises a learner is built on this."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from kings_widgets.games.moves import Move


@dataclass(frozen=True)
class Hint:
    """A move, and why. ``nudge`` points the way without naming a card."""

    move: Move
    reason: str
    nudge: str = field(repr=False)
    line: tuple[Move, ...] = field(default=(), repr=False)  # The plan, from ``move`` on.


class Coach(Protocol):
    """Every function takes the view of the player to move, in a game that is not over."""

    ASSUMES: str
    """One sentence on the play that the playouts assume."""

    def hints(self, view: Any, level: str) -> list[Hint]:
        """Every sensible move, best first, with moves that come to the same thing given once."""

    def representative(self, view: Any, move: Move) -> Move:
        """The move that stands for this legal one, and for all that come to the same thing."""

    def choose(self, view: Any, level: str, seed: int) -> Move:
        """The move of the beginner, casual or expert bot."""

    def playouts(self, view: Any, moves: Sequence[Move], batch: int) -> list[list[bool]]:
        """For each move, whether it went on to win in each of the same guesses at the hidden cards.

        A batch is a small, fixed amount of work. Its number alone decides the guesses.
        """
