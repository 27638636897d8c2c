"""Chances of winning, with their margins, from playouts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from kings_widgets.coach.hinting import coach_for
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import View

Z_95 = 1.96


class Estimate(NamedTuple):
    """A share from 0 to 1, or a difference of two, with its 95% margin."""

    value: float
    margin: float

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin

    def __str__(self) -> str:
        return f"{self.value:.0%} ± {100 * self.margin:.0f}"


def mean_of(samples: Sequence[float], extremes: tuple[float, float] = (0, 1)) -> Estimate:
    """The margin counts two more samples at each extreme, so that a short run is never certain."""
    padded = [*samples, *extremes, *extremes]
    center = fmean(padded)
    spread = fmean([(sample - center) ** 2 for sample in padded])
    mean = fmean(samples)
    return Estimate(mean, Z_95 * sqrt(spread / len(padded)) + abs(center - mean))


def difference(first: Sequence[float], second: Sequence[float]) -> Estimate:
    """Pair by pair, which takes out the luck that both sides shared."""
    return mean_of([a - b for a, b in zip(first, second, strict=True)], (-1, 1))


class Tally:
    """Playouts of some moves from one view, all on the same guesses at the hidden cards."""

    def __init__(self, view: View, moves: Iterable[Move], batches: Iterable[int] = ()) -> None:
        self._view = view
        self._wins: dict[Move, list[bool]] = {move: [] for move in moves}
        for batch in batches:
            self.add(batch)

    def add(self, batch: int) -> None:
        results = coach_for(self._view).playouts(self._view, list(self._wins), batch)
        for wins, more in zip(self._wins.values(), results, strict=True):
            wins += more

    def chance(self, move: Move) -> Estimate:
        return mean_of(self._wins[move])

    def lead(self, move: Move, over: Move) -> Estimate:
        return difference(self._wins[move], self._wins[over])
