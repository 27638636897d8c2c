"""What each game's coach provides. Everything that advises a learner is built on this."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kings_widgets.core.moves import Move


@dataclass(frozen=True)
class Hint:
    """A move, and why. ``nudge`` points the way without naming a card."""

    move: Move
    reason: str
    nudge: str = field(repr=False)
    line: tuple[Move, ...] = field(default=(), repr=False)  # The plan, from ``move`` on.


class Coach(NamedTuple):
    """Each function takes the view of the player to move, in a game that is not over."""

    hints: Callable[[Any, str], list[Hint]]  # At a level: every sensible move, best first.
    choose: Callable[[Any, str, int], Move]  # The move of a level's bot, given a seed.
    # For each move, whether it went on to win in each of the same guesses at the hidden cards.
    # A batch is a small, fixed amount of work, and its number alone decides the guesses.
    playouts: Callable[[Any, Sequence[Move], int], list[list[bool]]]
    assumes: str  # One sentence on the play that the playouts assume.
    # The move that stands for this legal one, and for all that come to the same thing.
    representative: Callable[[Any, Move], Move] = lambda view, move: move
    misses_win: Callable[[Any, Move], bool] = lambda view, move: False  # A sure one, this turn.
    can_judge: Callable[[Any], bool] = lambda view: True
    shows_plans: bool = False  # Only where playing a hint's line out turns no hidden card.
