"""Chances of winning from playouts."""

from collections.abc import Iterable

from kings_widgets.coach.hinting import coach_for
from kings_widgets.core.estimates import Estimate, difference, mean_of
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import View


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
