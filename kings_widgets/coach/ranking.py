"""Every sensible move of a position, ranked by its estimated chance of winning."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass

from kings_widgets.coach.estimates import Tally
from kings_widgets.coach.hinting import hints
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import View

BATCHES = 16


@dataclass(frozen=True)
class RankedMove:
    move: Move
    reason: str
    chance: float
    margin: float
    is_close: bool  # Too close to the first to tell apart. True of the first itself.


def rank_moves(view: View) -> Generator[float, None, list[RankedMove]]:
    """Yields the share of the work that is done, and returns the ranking."""
    options = hints(view, "expert")
    if not options:
        return []
    tally = Tally(view, [hint.move for hint in options])
    for batch in range(BATCHES):
        yield batch / BATCHES
        tally.add(batch)
    options = sorted(options, key=lambda hint: -tally.chance(hint.move).value)
    best = options[0].move
    return [
        RankedMove(
            hint.move, hint.reason, *tally.chance(hint.move), tally.lead(best, hint.move).low <= 0
        )
        for hint in options
    ]
