"""Every set of column heights that can be reached after each draw of the stock.

Eight heights pack into one number below 6^8, so a set of them is a row of bits, and taking a card
in all of them at once is a mask and a shift. The bits are cut into blocks by the last columns'
heights, so that the work skips the blocks where nothing is new.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from kings_widgets.games.way.coach.kinds import ACES, KINDS

STRIDES = tuple(6**column for column in range(8))
_INNER_COLUMNS = 6
_BLOCK = STRIDES[_INNER_COLUMNS]
_BLOCKS = 6**8 // _BLOCK

Rows = list[list[int]]


def packed(heights: Iterable[int]) -> int:
    return sum(height * stride for height, stride in zip(heights, STRIDES, strict=True))


def includes(row: list[int], heights: int) -> bool:
    block, bit = divmod(heights, _BLOCK)
    return bool(row[block] >> bit & 1)


class Reach:
    """The sets for one deal. ``rows`` lists one for each count of cards drawn."""

    def __init__(self, columns: list[list[int]], stock: Sequence[int]) -> None:
        self.stock = stock
        # For each kind, the strides and masks that take it within a block.
        self.inner: list[list[tuple[int, int]]] = [[] for _ in range(KINDS)]
        for column in range(_INNER_COLUMNS):
            for height, kind in enumerate(columns[column], start=1):
                self.inner[kind].append((STRIDES[column], _at_height(column, height)))
        # For each block and kind, the other blocks that taking it leads to.
        self.outer: list[dict[int, list[int]]] = [defaultdict(list) for _ in range(_BLOCKS)]
        for block in range(_BLOCKS):
            for column in range(_INNER_COLUMNS, 8):
                step = STRIDES[column] // _BLOCK
                if 0 < (height := block // step % 6) <= len(columns[column]):
                    self.outer[block][columns[column][height - 1]].append(block - step)
        # For each block and kind, the heights at which taking it has been tried.
        self.tried: list[list[int]] = []

    def rows(self, seeds: Iterable[tuple[int, int]], on_aces: Rows | None = None) -> Rows:
        """What follows from ``seeds``: packed heights, each with the count of cards drawn by then.

        With ``on_aces``, only the heights in those rows may play on a drawn ace.
        """
        self.tried = [[0] * KINDS for _ in range(_BLOCKS)]
        rows: Rows = []
        row, waiting = [0] * _BLOCKS, sorted(seeds, key=lambda seed: -seed[1])
        for drawn in range(len(self.stock) + 1):
            if drawn:
                kind = self.stock[drawn - 1]
                before = on_aces[drawn - 1] if on_aces and kind in ACES else row
                row = self._after_draw(row.copy(), before, kind)
            while waiting and waiting[-1][1] == drawn:
                block, bit = divmod(waiting.pop()[0], _BLOCK)
                row[block] |= 1 << bit
            rows.append(row)
        return rows

    def nothing(self) -> Rows:
        return [[0] * _BLOCKS] * (len(self.stock) + 1)

    def _after_draw(self, row: list[int], before: list[int], drawn: int) -> list[int]:
        """Add to ``row`` every chain that the heights in ``before`` can play on the drawn card."""
        # For each block and kind, the heights that a chain has reached with it on the waste.
        arrivals: list[dict[int, int]] = [{} for _ in range(_BLOCKS)]
        for block in reversed(range(_BLOCKS)):
            tops = arrivals[block]
            for bits in tops.values():
                row[block] |= bits
            if before[block]:
                _include(tops, drawn, before[block])
            while tops:
                tops = self._take_one(block, tops, arrivals)
                for bits in tops.values():
                    row[block] |= bits
        return row

    def _take_one(
        self, block: int, tops: dict[int, int], arrivals: list[dict[int, int]]
    ) -> dict[int, int]:
        tried, outer = self.tried[block], self.outer[block]
        fitting: dict[int, int] = {}
        for top, bits in tops.items():
            for kind in (top - 1, top + 1):
                if self.inner[kind] or kind in outer:
                    _include(fitting, kind, bits)
        taken: dict[int, int] = {}
        for kind, bits in fitting.items():
            old = tried[kind]
            tried[kind] = old | bits
            if not (fresh := tried[kind] ^ old):
                continue
            for stride, mask in self.inner[kind]:
                if showing := fresh & mask:
                    _include(taken, kind, showing >> stride)
            for other in outer.get(kind, ()):
                _include(arrivals[other], kind, fresh)
        return taken


def _include(sets: dict[int, int], kind: int, bits: int) -> None:
    sets[kind] = sets[kind] | bits if kind in sets else bits


@cache
def _at_height(column: int, height: int) -> int:
    """The bits of a block at which this column has this height."""
    stride = STRIDES[column]
    period = "0" * stride * (5 - height) + "1" * stride + "0" * stride * height
    return int(period * (_BLOCK // len(period)), 2)
