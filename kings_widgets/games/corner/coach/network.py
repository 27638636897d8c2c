"""The expert's judgment: a small fitted network that scores the end of a turn.

Each family passes through the same two layers. Their results and the table's are added up, and a
last layer gives the log-odds of winning. The weights are integers, so scores are the same anywhere.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import Self

from kings_widgets.games.corner.coach.families import Family
from kings_widgets.games.corner.coach.features import family_features, table_features

SCALE = 1000  # What the fitted weights are multiplied by.
Weights = list[list[int]]


def _total(rows: Iterable[list[int]]) -> list[int]:
    return list(map(sum, zip(*rows, strict=True)))


class Network:
    def __init__(self, family: Weights, mix: Weights, table: Weights, output: Weights) -> None:
        self._family, self._table = family, table
        self._mix = list(zip(*mix, strict=True))
        self._output = [weight for (weight,) in output]
        self.family_part = lru_cache(maxsize=4096)(self._family_part)

    @classmethod
    @cache
    def fitted(cls) -> Self:
        return cls(**json.loads(files(__package__).joinpath("weights.json").read_text("utf-8")))

    def _family_part(self, family: Family) -> list[int]:
        sums = _total([self._family[feature] for feature in family_features(family)])
        active = [value if value > 0 else 0 for value in sums]
        return [sum(map(mul, active, column)) // SCALE for column in self._mix]

    def table_part(self, others: Sequence[int], stock: int) -> list[int]:
        return _total(self._table[feature] for feature in table_features(others, stock))

    def log_odds(self, first: list[int], second: list[int], table: list[int]) -> float:
        parts = zip(first, second, table, self._output, strict=True)
        return sum([unit * w for a, b, c, w in parts if (unit := a + b + c) > 0]) / SCALE**2
