"""The expert's network in numpy, with what it takes to train it."""

import importlib
from collections.abc import Sequence
from itertools import chain
from typing import Any

from kings_widgets.games.corner.coach.features import FAMILY_FEATURES, TABLE_FEATURES
from kings_widgets.games.corner.coach.network import SCALE

np = importlib.import_module("numpy")  # By name, so that type checks pass without it.
Array = Any

FAMILY_UNITS, MIX_UNITS = 48, 24
SHAPES = {
    "family": (FAMILY_FEATURES, FAMILY_UNITS),
    "mix": (FAMILY_UNITS, MIX_UNITS),
    "table": (TABLE_FEATURES, MIX_UNITS),
    "output": (MIX_UNITS, 1),
}
BATCH, DECAY = 512, 0.03


def counted(rows: Sequence[Sequence[int]], width: int) -> Array:
    """Lists of features as a matrix of counts."""
    starts = np.repeat(np.arange(len(rows)) * width, [len(row) for row in rows])
    cells = starts + np.fromiter(chain.from_iterable(rows), np.int64, len(starts))
    return np.bincount(cells, minlength=len(rows) * width).astype(np.uint8).reshape(-1, width)


def sigmoid(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-log_odds))


class Model:
    def __init__(self, seed: int) -> None:
        self.chance = np.random.default_rng(seed)
        self.weights = {
            name: self.chance.normal(0, 0.12, shape).astype(np.float32)
            for name, shape in SHAPES.items()
        }

    def rounded(self) -> dict[str, list[list[int]]]:
        return {name: np.rint(w * SCALE).astype(int).tolist() for name, w in self.weights.items()}

    def family_parts(self, families: Array) -> Array:
        return np.maximum(families @ self.weights["family"], 0) @ self.weights["mix"]

    def log_odds(self, family_sums: Array, tables: Array) -> Array:
        mixed = np.maximum(family_sums + tables @ self.weights["table"], 0)
        return (mixed @ self.weights["output"])[:, 0]

    def _gradients(self, first: Array, second: Array, tables: Array, targets: Array) -> Any:
        w, size = self.weights, len(targets)
        families, tables = np.vstack([first, second]).astype(np.float32), tables.astype(np.float32)
        hidden = np.maximum(families @ w["family"], 0)
        summed = hidden[:size] + hidden[size:]
        mixed = np.maximum(summed @ w["mix"] + tables @ w["table"], 0)
        error = (sigmoid(mixed @ w["output"]) - targets[:, None]) / size
        mixed_error = error * w["output"].T * (mixed > 0)
        hidden_error = np.tile(mixed_error @ w["mix"].T, (2, 1)) * (hidden > 0)
        return {
            "family": families.T @ hidden_error,
            "mix": summed.T @ mixed_error,
            "table": tables.T @ mixed_error,
            "output": mixed.T @ error,
        }

    def train(self, samples: Sequence[Array], steps: int, rate: float) -> None:
        """AdamW on the log loss, at a rate that falls to zero."""
        means = {name: np.zeros_like(w) for name, w in self.weights.items()}
        squares = {name: np.zeros_like(w) for name, w in self.weights.items()}
        for step in range(steps):
            rows = self.chance.integers(len(samples[0]), size=BATCH)
            pace = rate * (1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
            for name, slope in self._gradients(*(part[rows] for part in samples)).items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.01 * (slope * slope + 1e-16 - squares[name])
                change = means[name] / (np.sqrt(squares[name]) + 1e-7)
                self.weights[name] -= pace * (change + DECAY * self.weights[name])
