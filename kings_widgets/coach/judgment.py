"""Was a move a mistake, given what the player could see? The tutor and the review both ask."""

from __future__ import annotations

from dataclasses import dataclass, field

from kings_widgets.coach.estimates import Tally
from kings_widgets.coach.hinting import coach_for, hints
from kings_widgets.core.advice import Hint
from kings_widgets.core.estimates import Estimate
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import Position

# A suspect move is measured again on fresh guesses, so that a fluke can't convict it.
SCREENING, CONFIRMING = range(4), range(100, 116)
# A game has dozens of decisions, so the bar is three standard errors, not the usual two.
MARGINS_TO_CLEAR = 1.5
LEAST_COST = 0.04


@dataclass(frozen=True)
class Mistake:
    """``cost`` is the chance of winning that ``played`` gave up against ``better``."""

    position: Position = field(repr=False)
    played: Move
    better: Hint
    cost: Estimate
    missed_going_out: bool


def find_mistake(position: Position, move: Move, level: str) -> Mistake | None:
    """None for the level's own hint, and for any move within the noise of it."""
    view = position.view()
    coach = coach_for(view)
    if len(view.legal_moves()) < 2 or not coach.can_judge(view):
        return None
    best = hints(view, level)[0]
    if coach.representative(view, move) == coach.representative(view, best.move):
        return None
    moves, missed = [best.move, move], coach.misses_win(view, move)
    if not missed and Tally(view, moves, SCREENING).lead(*moves).value <= 0:
        return None
    cost = Tally(view, moves, CONFIRMING).lead(*moves)
    if missed or cost.value >= max(LEAST_COST, MARGINS_TO_CLEAR * cost.margin):
        return Mistake(position, move, best, cost, missed)
    return None
