"""Which column heights could still win after each draw, under slightly generous rules.

Here an ace that is played on still earns its card, and the redeal is whichever one suits. So
heights that fail here fail in the real game. A set of heights is a row of bits, one for each of
the 6^8 packings, and putting a card back on all of them at once is a shift and a mask. The bits
are cut into blocks by the last two columns, so that work skips the blocks that have not changed.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from kings_widgets.coach.way.kinds import FAMILIES, KINDS, kinds
from kings_widgets.games.way.position import KingsWay

STRIDES = tuple(6**column for column in range(8))
_INNER_COLUMNS = 6
_BLOCK = STRIDES[_INNER_COLUMNS]
_BLOCKS = 6**8 // _BLOCK

Blocks = list[int]


def packed(heights: Sequence[int]) -> int:
    return sum(height * stride for height, stride in zip(heights, STRIDES, strict=True))


class Hope:
    def __init__(self, game: KingsWay, redeals: Collection[tuple[int, ...]]) -> None:
        columns = [kinds(column) for column in game.columns]
        # For each kind, the strides and masks that put it back on a column within a block.
        self.inner: list[list[tuple[int, int]]] = [[] for _ in range(KINDS)]
        for column in range(_INNER_COLUMNS):
            for height, kind in enumerate(columns[column], start=1):
                self.inner[kind].append((STRIDES[column], _at_height(column, height)))
        # For each block, the top kinds of the other columns and the blocks that taking leads to.
        self.outer: list[list[tuple[int, int]]] = [[] for _ in range(_BLOCKS)]
        for block in range(_BLOCKS):
            for column in range(_INNER_COLUMNS, 8):
                step = STRIDES[column] // _BLOCK
                if 0 < (height := block // step % 6) <= len(columns[column]):
                    self.outer[block].append((columns[column][height - 1], block - step))

        rewind = _Rewind(self, self._before_any(redeals))
        self.rows = [rewind.as_bytes()]
        for kind in reversed(kinds(game.stock)):
            rewind.undo_draw(kind)
            self.rows.append(rewind.as_bytes())
        self.rows.reverse()

    def allows(self, heights: int, drawn: int) -> bool:
        """Whether these heights could win, starting with the next draw."""
        block, bit = divmod(heights, _BLOCK)
        row = self.rows[min(drawn, len(self.rows) - 1)][block]
        return bit >> 3 < len(row) and bool(row[bit >> 3] >> (bit & 7) & 1)

    def _before_any(self, redeals: Collection[tuple[int, ...]]) -> Blocks:
        """The heights that at least one of these rows of draws can clear."""
        rests = defaultdict(set)
        for redeal in redeals:
            if redeal:
                rests[redeal[0]].add(redeal[1:])
        winning = [1] + [0] * (_BLOCKS - 1)
        for kind, rest in rests.items():
            rewind = _Rewind(self, self._before_any(rest))
            rewind.undo_draw(kind)
            winning = [old | new for old, new in zip(winning, rewind.winning, strict=True)]
        return winning


class _Rewind:
    """The winning heights, which grow as draws are put back on the stock."""

    def __init__(self, hope: Hope, winning: Blocks) -> None:
        self.inner, self.outer, self.winning = hope.inner, hope.outer, winning
        # By block and kind: the heights that win by taking that kind next, and those that
        # win with that kind on top of the waste.
        self.taking = [[0] * KINDS for _ in range(_BLOCKS)]
        self.topped = [[0] * KINDS for _ in range(_BLOCKS)]
        self.accounted = [[0] * _BLOCKS for _ in FAMILIES]
        self.written = [(0, b"")] * _BLOCKS

    def undo_draw(self, drawn: int) -> None:
        family, accounted = FAMILIES[drawn // 16], self.accounted[drawn // 16]
        changes: list[set[int]] = []
        for block, winning in enumerate(self.winning):
            stale = {kind for kind, after in self.outer[block] if kind in changes[after]}
            if winning != accounted[block]:
                stale.update(family)
            changes.append(self._settle(block, stale, family))
            taking = self.taking[block]
            accounted[block] = winning
            self.winning[block] = winning | taking[drawn - 1] | taking[drawn + 1]

    def _settle(self, block: int, stale: set[int], family: range) -> set[int]:
        """Follow chains back until nothing new turns up. Gives the top kinds that gained."""
        winning, taking, topped = self.winning[block], self.taking[block], self.topped[block]
        changed, order = set(), list(family)
        while stale:
            for kind in order:
                if kind not in stale:
                    continue
                stale.remove(kind)
                after = winning | taking[kind - 1] | taking[kind + 1]
                if after != topped[kind]:
                    topped[kind] = after
                    changed.add(kind)
                before = 0
                for stride, mask in self.inner[kind]:
                    bits = after << stride & mask
                    before = before | bits if before else bits
                for top, other in self.outer[block]:
                    if top == kind:
                        before |= self.topped[other][kind]
                if before != taking[kind]:
                    taking[kind] = before
                    stale.update(near for near in (kind - 1, kind + 1) if near in family)
            order.reverse()
        return changed

    def as_bytes(self) -> list[bytes]:
        """Bytes, because reading one bit of a long integer copies it."""
        for block, bits in enumerate(self.winning):
            if bits != self.written[block][0]:
                self.written[block] = bits, bits.to_bytes(bits.bit_length() // 8 + 1, "little")
        return [row for _, row in self.written]


@cache
def _at_height(column: int, height: int) -> int:
    """The bits of a block at which this column has this height."""
    stride = STRIDES[column]
    period = "0" * stride * (5 - height) + "1" * stride + "0" * stride * height
    return int(period * (_BLOCK // len(period)), 2)
