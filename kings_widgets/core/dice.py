"""Chance that gives the same results in every version of Python."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on ``random()`` alone, the one call that Python keeps the same across versions."""

    def __init__(self, number: int) -> None:
        self._random = random.Random(number).random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def take(self, pool: list[T], among: Sequence[T] | None = None) -> T:
        among = pool if among is None else among
        item = among[self.between(0, len(among) - 1)]
        pool.remove(item)
        return item
