"""Train the King's Way expert: ``python -m scripts.fit_way``. It needs numba and numpy,
from benchmarks/requirements.txt.

The network plays each shuffle several times, choosing at random by its scores, and moves toward
the plays that did better than the others on that shuffle. It learns with one card up, and a copy
then goes on to learn with four. No numbered deal is used.
"""

import argparse
import importlib
import json
from pathlib import Path
from typing import Any

from kings_widgets.games.way.coach import features as noticing
from kings_widgets.games.way.coach.features import LONGEST, SLOTS, Sight
from kings_widgets.games.way.coach.kinds import CARD_WORTH, KINDS, NOTHING, kinds
from kings_widgets.games.way.rules import PACK

FILE = Path(__file__).parent.parent / "kings_widgets/games/way/coach/weights.json"
ROUNDS = {1: 3600, 4: 600}  # By cards up.
SHUFFLES, PLAYS = 200, 4  # In a round, and of a shuffle.
INPUTS, UNITS = 42, 16
RATE = 0.006

Array = Any

# By name, so that type checks pass without them.
np, numba = map(importlib.import_module, ("numpy", "numba"))
compiled = numba.njit(fastmath=True)
for name in ("chain_from", "outs", "features"):  # In place, since they call each other.
    setattr(noticing, name, compiled(getattr(noticing, name)))


def _choose(sight: Sight, weights: Array, slope: Array, work: Array) -> int:
    """A column, or 8 to take nothing. Adds the slope of that choice's log-probability."""
    inputs, units, odds = work
    odds[:] = 0
    odds[8] = 1
    for column in range(8):
        if abs(sight.cards[SLOTS * column + sight.heights[column]] - sight.top) == 1:
            chain = noticing.chain_from(sight.cards, sight.heights, column, LONGEST)
            for index, value in enumerate(noticing.features(sight, column, chain)):
                inputs[column, index] = value
            score = 0.0
            for unit in range(UNITS):
                total = np.float32(0)
                for index in range(INPUTS):
                    total += weights[unit, index] * inputs[column, index]
                units[column, unit] = total
                score += max(total, 0) * (1 - 2 * (unit % 2))
            odds[column] = np.exp(min(score, 200))
    odds /= odds.sum()
    chosen, roll = 0, np.random.random()
    while chosen < 8 and roll >= odds[chosen]:
        roll -= odds[chosen]
        chosen += 1
    for column in range(8):
        surprise = (1.0 if column == chosen else 0.0) - odds[column]
        if abs(surprise) > 0.002:
            for unit in range(UNITS):
                if units[column, unit] > 0:
                    push = np.float32(surprise * (1 - 2 * (unit % 2)))
                    for index in range(INPUTS):
                        slope[unit, index] += push * inputs[column, index]
    return chosen


def _play(pack: Array, face_up: int, weights: Array, slope: Array, work: Array) -> int:
    """The cards left at the end."""
    cards, heights = np.full(8 * SLOTS, NOTHING), np.full(8, 5)
    unseen, showing, covered, returning = np.zeros((4, KINDS), np.int64)
    for kind in pack:
        unseen[kind] += 1
    for column in range(8):
        for height in range(6 - face_up, 6):
            kind = cards[SLOTS * column + height] = pack[5 * column + height - 1]
            unseen[kind] -= 1
            (showing if height == 5 else covered)[kind] += 1
    stock, waste = pack[40:], np.empty(104, np.int64)
    size = drawn = aces = 0
    left, turned_ace, redealt = 40, False, False
    while left:
        top, column = waste[size - 1] if size else NOTHING, 8
        if showing[top - 1] or showing[top + 1]:
            earns, to_draw = turned_ace and not redealt, len(stock) - drawn
            returning[:] = 0
            for kind in stock[drawn:] if redealt else waste[: min(aces, size)]:
                returning[kind] += 1
            under = waste[size - 2] if turned_ace and size > 1 else NOTHING
            bought = waste[aces] if earns and aces < size - 1 else NOTHING
            coming = waste[0] if aces and not (to_draw or redealt) else NOTHING
            coming = stock[drawn] if redealt and to_draw else coming
            counts: Any = (cards, heights, unseen, showing, covered, returning)
            facts = (top, under, bought, coming, earns, 0 if redealt else to_draw, size, redealt)
            column = choose(Sight(*(counts + facts)), weights, slope, work)
        if column < 8:
            heights[column] -= 1
            height = heights[column]
            waste[size] = cards[SLOTS * column + height + 1]
            showing[waste[size]] -= 1
            size, left, turned_ace = size + 1, left - 1, False
            if height:
                kind = pack[5 * column + height - 1]
                (unseen if cards[SLOTS * column + height] == NOTHING else covered)[kind] -= 1
                cards[SLOTS * column + height] = kind
                showing[kind] += 1
        elif turned_ace:
            size, aces, turned_ace = size - 1, aces + 1, False
        elif drawn < len(stock):
            kind = waste[size] = stock[drawn]
            unseen[kind] -= not redealt
            size, drawn, turned_ace = size + 1, drawn + 1, kind % 16 == 1
        elif aces and not redealt:
            stock, waste = waste[:aces], waste[aces:]
            size, drawn, redealt = size - aces, 0, True
        else:
            break
    return left


def _round(pack: Array, face_up: int, weights: Array, seed: int) -> tuple[Array, float]:
    """The slope of the reward, and the share of games won."""
    np.random.seed(seed)
    work = np.zeros((8, INPUTS), np.float32), np.zeros((8, UNITS), np.float32), np.zeros(9)
    total, wins = np.zeros_like(weights), 0
    for _ in range(SHUFFLES):
        np.random.shuffle(pack)
        slopes, rewards = np.zeros((PLAYS, UNITS, INPUTS), np.float32), np.zeros(PLAYS)
        for index in range(PLAYS):
            left = play(pack, face_up, weights, slopes[index], work)
            rewards[index] = (left == 0) - CARD_WORTH * left
            wins += left == 0
        for index in range(PLAYS):
            total += np.float32(rewards[index] - rewards.mean()) * slopes[index]
    return total, wins / (SHUFFLES * PLAYS)


choose, play, one_round = compiled(_choose), compiled(_play), compiled(_round)


def train(weights: Array, face_up: int, rounds: int) -> Array:
    """Adam, with a rate that falls to nothing."""
    pack, mean, square, won = np.array(kinds(PACK)), 0 * weights, 0 * weights, []
    for step in range(1, rounds + 1):
        slope, share = one_round(pack, face_up, weights, face_up * 10**6 + step)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        stride = mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
        weights = (weights + RATE * (1 - step / rounds) * stride).astype(np.float32)
        won.append(share)
        if step % 200 == 0:
            print(f"{face_up} up, round {step}: {np.mean(won[-200:]):.1%} won", flush=True)
    return weights


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    weights = np.random.default_rng(0).normal(0, 0.1, (UNITS, INPUTS)).astype(np.float32)
    weights[0, -1] = 3  # It starts out inclined to take what fits.
    tables = []
    for face_up, rounds in ROUNDS.items():
        weights = train(weights, face_up, rounds)
        rows = ",\n".join(json.dumps([round(float(w), 2) for w in row]) for row in weights)
        tables.append(f'"{face_up}": [\n{rows}\n]')
        FILE.write_text("{" + ",\n".join(tables) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
