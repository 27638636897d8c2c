"""Fit the King's Way expert's weights: ``python -m scripts.fit_way [--face-up 4]``.

At choices from casual games, every move is played out on the same guesses at the hidden cards.
Where one move wins and another loses, a logistic regression learns to tell which is which.
"""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import mul
from pathlib import Path
from typing import NamedTuple

from kings_widgets.core.moves import DRAW, Move
from kings_widgets.games.way.coach import choose, playouts
from kings_widgets.games.way.coach.chains import distinct_moves, plans
from kings_widgets.games.way.coach.features import Features, Outlook, score
from kings_widgets.games.way.position import KingsWay
from kings_widgets.games.way.view import WayView

FIRST_DEAL = 10**9  # Far from the benchmark's deals.
DEALS = 3000
PLAIN_CHOICE_SHARE = 0.2  # "Take the one card that fits, or draw" is common and teaches little.
RIDGE = 10.0
ROUNDS = 3
COACH = Path(__file__).parent.parent / "kings_widgets" / "games" / "way" / "coach"
FILES = {1: COACH / "weights.py", 4: COACH / "weights_four_up.py"}

Weights = dict[str, float]


class Trial(NamedTuple):
    view: WayView
    moves: list[Move]
    outcomes: list[list[bool]]


class Duel(NamedTuple):
    """Two moves' plans, and how often each won when the other lost."""

    first: list[Features]
    second: list[Features]
    first_won: int
    second_won: int


def trials(number: int, face_up: int) -> Iterator[Trial]:
    game, chance = KingsWay.deal(number, {"face_up": face_up}), random.Random(-number)
    while not (view := game.view()).is_over:
        moves = distinct_moves(view)
        plain = len(moves) == 2 and DRAW in moves
        if len(moves) > 1 and (not plain or chance.random() < PLAIN_CHOICE_SHARE):
            yield Trial(view, moves, playouts(view, moves, int(chance.random() * 2**50)))
        game = game.play(choose(view, "casual", 0))


def duels(trial: Trial) -> Iterator[Duel]:
    view, outlook = trial.view, Outlook(trial.view)
    options = [[outlook.features(plan) for plan in plans(view, move)] for move in trial.moves]
    for (first, ones), (second, others) in combinations(
        zip(options, trial.outcomes, strict=True), 2
    ):
        gaps = [one - other for one, other in zip(ones, others, strict=True)]
        if any(gaps):
            yield Duel(first, second, gaps.count(1), gaps.count(-1))


def fit(evidence: Sequence[Duel]) -> Weights:
    names = {name for duel in evidence for plan in duel.first + duel.second for name in plan}
    weights = {name: 0.1 * name.startswith("take at height") for name in sorted(names)}
    for _ in range(ROUNDS):
        weights = improved(weights, evidence)
    return weights


def improved(weights: Weights, evidence: Sequence[Duel]) -> Weights:
    """One step of Newton's method, with each move standing for its best plan."""
    rows, errors, spreads = [], [], []
    for duel in evidence:
        first, second = (
            max(options, key=lambda plan: score(plan, weights)) for options in duel[:2]
        )
        row = [first.get(name, 0.0) - second.get(name, 0.0) for name in weights]
        expected = 1 / (1 + math.exp(-dot(row, list(weights.values()))))
        games = duel.first_won + duel.second_won
        rows.append(row)
        errors.append(duel.first_won - games * expected)
        spreads.append(games * expected * (1 - expected))
    columns = list(zip(*rows, strict=True))
    system = [[0.0] * (len(columns) + 1) for _ in columns]
    for index, (column, weight) in enumerate(zip(columns, weights.values(), strict=True)):
        scaled = list(map(mul, column, spreads))
        for other in range(index + 1):
            system[index][other] = system[other][index] = dot(scaled, columns[other])
        system[index][index] += RIDGE
        system[index][-1] = dot(column, errors) - RIDGE * weight
    steps = solved(system)
    return {name: weights[name] + step for name, step in zip(weights, steps, strict=True)}


def dot(left: Sequence[float], right: Sequence[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def solved(system: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    for index in range(len(system)):
        pivot = [value / system[index][index] for value in system[index]]
        system = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[index] = pivot
    return [row[-1] for row in system]


def write(weights: Weights, face_up: int) -> None:
    lines = "".join(f'    "{name}": {weight:.3f},\n' for name, weight in weights.items())
    command = "python -m scripts.fit_way" + f" --face-up {face_up}" * (face_up > 1)
    heading = f'"""The expert\'s weights. Written by ``{command}``."""'
    FILES[face_up].write_text(f"{heading}\n\nWEIGHTS = {{\n{lines}}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--face-up", type=int, choices=FILES, default=1)
    options = parser.parse_args()
    numbers = range(FIRST_DEAL, FIRST_DEAL + options.deals)
    played = (trial for number in numbers for trial in trials(number, options.face_up))
    write(fit([duel for trial in played for duel in duels(trial)]), options.face_up)


if __name__ == "__main__":
    main()
