"""Which packed heights one chain links, in columns whose every card is known."""

from collections import defaultdict
from collections.abc import Iterator

from kings_widgets.games.way.coach.chains import Chain
from kings_widgets.games.way.coach.kinds import NOTHING
from kings_widgets.games.way.coach.openings import Draws, Takes
from kings_widgets.games.way.coach.reach import STRIDES

_MOST_REMEMBERED = 5000


class Links:
    def __init__(self, columns: list[list[int]]) -> None:
        self.columns = columns
        self.undone: dict[int, dict[int, dict[int, Chain]]] = {}
        self.cleared_by: dict[Draws, dict[int, Takes]] = {(): {0: ()}}

    def clearable(self, draws: Draws) -> dict[int, Takes]:
        """The heights that these draws can clear. Each take comes with the draws left after it."""
        if draws not in self.cleared_by:
            later = self.clearable(draws[1:])
            found = later.copy()
            for heights, takes in later.items():
                for before, chain in self.before(heights).get(draws[0], {}).items():
                    if before not in found:
                        found[before] = tuple((len(draws) - 1, column) for column in chain) + takes
            self.cleared_by[draws] = found
        return self.cleared_by[draws]

    def before(self, heights: int) -> dict[int, dict[int, Chain]]:
        """For each kind drawn, the heights from which a chain on it leads to these."""
        if heights not in self.undone:
            found: dict[int, dict[int, Chain]] = defaultdict(dict)
            pending: list[tuple[int, int, Chain]] = [(heights, 0, ())]
            seen = set()
            while pending:
                after, first, chain = pending.pop()
                for column, (stride, cards) in enumerate(zip(STRIDES, self.columns, strict=True)):
                    height = after // stride % 6
                    if height < len(cards) and (not chain or cards[height] - first in (1, -1)):
                        kind, before, longer = cards[height], after + stride, (column, *chain)
                        if (before, kind) not in seen:
                            seen.add((before, kind))
                            found[kind - 1][before] = found[kind + 1][before] = longer
                            pending.append((before, kind, longer))
            if len(self.undone) > _MOST_REMEMBERED:
                self.undone.clear()
            self.undone[heights] = found
        return self.undone[heights]

    def after(self, heights: int, top: int) -> Iterator[tuple[int, Chain]]:
        """Wherever a chain on this waste card can stop."""
        seen = {(heights, top)}
        pending: list[tuple[int, int, Chain]] = [(heights, top, ())]
        while pending:
            heights, top, chain = pending.pop()
            yield heights, chain
            for column, (stride, cards) in enumerate(zip(STRIDES, self.columns, strict=True)):
                height = heights // stride % 6
                kind = cards[height - 1] if height else NOTHING
                if abs(kind - top) == 1 and (heights - stride, kind) not in seen:
                    seen.add((heights - stride, kind))
                    pending.append((heights - stride, kind, (*chain, column)))
