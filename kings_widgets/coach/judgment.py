"""Was a move a mistake, given what the player could see? The tutor and the review both ask."""

from __future__ import annotations

from dataclasses import dataclass, field

from kings_widgets.coach.advice import Hint
from kings_widgets.coach.estimates import Estimate, Tally
from kings_widgets.coach.hinting import cards_left_at_best, coach_for, hints
from kings_widgets.games.corner.notation import PASS
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Position
from kings_widgets.games.way.position import KingsWay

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


def _misses_going_out(position: Position, move: Move) -> bool:
    if not isinstance(position, KingsCorner) or not position.drawn:
        return False
    if cards_left_at_best(position.view()):
        return False
    return move == PASS or cards_left_at_best(position.play(move).view()) > 0


def find_mistake(position: Position, move: Move, level: str) -> Mistake | None:
    """None for the level's own hint, and for any move within the noise of it."""
    view = position.view()
    if len(view.legal_moves()) < 2:
        return None
    if isinstance(position, KingsWay) and position.redealt and position.stock:
        return None  # The player may remember the redealt cards, which a view doesn't hold.
    coach, best = coach_for(view), hints(view, level)[0]
    if coach.representative(view, move) == coach.representative(view, best.move):
        return None
    moves, missed = [best.move, move], _misses_going_out(position, move)
    if not missed and Tally(view, moves, SCREENING).lead(*moves).value <= 0:
        return None
    cost = Tally(view, moves, CONFIRMING).lead(*moves)
    if missed or cost.value >= max(LEAST_COST, MARGINS_TO_CLEAR * cost.margin):
        return Mistake(position, move, best, cost, missed)
    return None
