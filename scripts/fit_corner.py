"""Fit the Kings in the Corner expert's weights: ``python -m scripts.fit_corner``.

The network first learns from quick games in which the player keeps cards back at random, then
from rounds of its own play. It needs numpy, from benchmarks/requirements.txt.
"""

import argparse
import json
import random
import time
from dataclasses import dataclass, field
from pathlib import Path

from kings_widgets.cards import DECK
from kings_widgets.games.corner.coach import network, quick
from kings_widgets.games.corner.coach.expert import candidates
from kings_widgets.games.corner.coach.families import Families, ranks_in
from kings_widgets.games.corner.coach.features import (
    FAMILY_FEATURES,
    TABLE_FEATURES,
    family_features,
    table_features,
)
from scripts.fit_corner_model import Array, Model, counted, np, sigmoid

WEIGHTS = Path(network.__file__).with_name("weights.json")
SINGLES = [quick.single(card) for card in DECK]
TABLES: dict[str, list[quick.Policy]] = {
    "play-everything": [quick.play_all],
    "hoarder": [quick.hoard],
    "casual": [quick.play_for_gaps],
    "two": [quick.play_all] * 2,
    "three": [quick.play_all] * 3,
    "mixed": [quick.play_for_gaps, quick.play_all, quick.hoard],
}
SHARES = (52, 12, 12, 6, 15, 3)
AT_ONCE = 500  # Games played side by side, so that numpy scores their turns together.
TRACE = 0.6  # How much a turn learns from the result, and not from the next turn's score.
EXPLORATION = 0.08  # Noise on the log-odds of each choice.
MEMORY = 6  # How many rounds are learned from at a time.


def size(hand: int) -> int:
    return (hand & quick.ONES).bit_count() + 2 * (hand >> 1 & quick.ONES).bit_count()


@dataclass
class Game:
    """A game that stops at each of the learner's turns. The learner's hand comes first."""

    table: str
    hands: list[int]
    heads: list[int]
    wants: list[int]
    stock: list[int]
    seat: int
    won: bool = False
    ends: list[tuple[list[int], list[int], list[int]]] = field(default_factory=list)

    def reach_learner(self) -> bool:
        """Play the others' turns and draw for the learner. False if the game ends first."""
        while self.hands[self.seat - 1]:
            seat = self.seat
            self.seat = (seat + 1) % len(self.hands)
            self.hands[seat] += self.stock.pop() if self.stock else 0
            if seat == 0:
                return True
            policy = TABLES[self.table][seat - 1] if self.stock else quick.play_all
            self.hands[seat] = policy(self.hands[seat], self.heads, self.wants)
        self.won = not self.hands[0]
        return False

    def families(self) -> Families:
        return quick.unpack(self.hands[0], self.heads, self.wants)

    def surroundings(self) -> list[int]:
        return table_features([size(hand) for hand in self.hands[1:]], len(self.stock))


def deal(chance: random.Random) -> Game:
    (table,) = chance.choices(list(TABLES), SHARES)
    deck, players = chance.sample(SINGLES, len(SINGLES)), len(TABLES[table]) + 1
    hands = [sum(deck.pop() for _ in range(7)) for _ in range(players)]
    heads = [3 * deck.pop() for _ in range(4)]
    return Game(table, hands, heads, [h >> 2 for h in heads], deck, chance.randrange(players))


def hold_at_random(games: list[Game], chance: random.Random) -> None:
    for game in games:
        hand = game.hands[0] = quick.hoard(game.hands[0], game.heads, game.wants)
        if hand:
            share = chance.random() ** 2 if game.stock else 0
            kept = sum(1 << 2 * slot for slot in ranks_in(hand) if chance.random() < share)
            left = quick.play_all(hand - kept, game.heads, game.wants) + kept
            if 0 in game.heads:
                left = quick.play_all(left, game.heads, game.wants)
            game.hands[0] = left
            if left:
                first, second = map(family_features, game.families())
                game.ends.append((first, second, game.surroundings()))


def follow_model(games: list[Game], model: Model) -> None:
    choices = [candidates(game.families(), must_play=not game.stock) for game in games]
    endings = {id(ending): ending for turns in choices for turn in turns for ending in turn}
    row_of = {key: row for row, key in enumerate(endings)}
    families = [ending.family() for ending in endings.values()]
    features = [family_features(family) for family in families]
    parts = model.family_parts(counted(features, FAMILY_FEATURES))
    firsts, seconds = ([row_of[id(t[f])] for turns in choices for t in turns] for f in (0, 1))
    tables = counted([game.surroundings() for game in games], TABLE_FEATURES)
    tables = np.repeat(tables, [len(turns) for turns in choices], axis=0)
    scores = model.log_odds(parts[firsts] + parts[seconds], tables)
    scores += model.chance.normal(0, EXPLORATION, len(scores))
    start = 0
    for game, turns in zip(games, choices, strict=True):
        best = start + int(scores[start : start + len(turns)].argmax())
        start += len(turns)
        a, b = firsts[best], seconds[best]
        game.hands[0], game.heads, game.wants = quick.pack((families[a], families[b]))
        if game.hands[0]:
            game.ends.append((features[a], features[b], game.surroundings()))


@dataclass
class Experience:
    """The end of every turn of some games, in order."""

    inputs: list[Array]
    results: Array  # 1 or 0 at a game's last turn, and otherwise -1.

    def samples(self, model: Model, trace: float) -> list[Array]:
        first, second, tables = self.inputs
        parts = model.family_parts(first) + model.family_parts(second)
        scores = sigmoid(model.log_odds(parts, tables)).tolist()
        targets = self.results.tolist()
        for turn in reversed(range(len(targets))):
            if targets[turn] < 0:
                targets[turn] = trace * targets[turn + 1] + (1 - trace) * scores[turn + 1]
        return [*self.inputs, np.array(targets, np.float32)]


def play(count: int, model: Model | None, chance: random.Random) -> Experience:
    blocks, results = [], []
    wins: dict[str, list[bool]] = {table: [] for table in TABLES}
    for _ in range(count // AT_ONCE):
        games = live = [deal(chance) for _ in range(AT_ONCE)]
        while live := [game for game in live if game.reach_learner()]:
            if model:
                follow_model(live, model)
            else:
                hold_at_random(live, chance)
        columns = zip(*(end for game in games for end in game.ends), strict=True)
        widths = FAMILY_FEATURES, FAMILY_FEATURES, TABLE_FEATURES
        blocks.append([counted(rows, width) for rows, width in zip(columns, widths, strict=True)])
        for game in games:
            wins[game.table].append(game.won)
            if game.ends:
                results += [-1] * (len(game.ends) - 1) + [int(game.won)]
    rates = ", ".join(f"{table} {np.mean(won):.1%}" for table, won in wins.items())
    print(f"{time.process_time():4.0f} s, {len(results)} turns: {rates}", flush=True)
    return Experience([np.vstack(part) for part in zip(*blocks, strict=True)], np.array(results))


def learn(model: Model, memory: list[Experience], trace: float, steps: int, rate: float) -> None:
    parts = zip(*(experience.samples(model, trace) for experience in memory), strict=True)
    model.train([np.concatenate(part) for part in parts], steps, rate)


def save(model: Model, path: Path) -> None:
    text = json.dumps(model.rounded(), separators=(",", ":"))
    path.write_text(text.replace("],", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warm-up", type=int, default=30_000, help="games of random holding")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=3500, help="games in a round")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    chance, model = random.Random(0), Model(0)
    memory = [play(options.warm_up, None, chance)]
    for trace in (1.0, TRACE, TRACE):
        learn(model, memory, trace, steps=1000, rate=0.003)
    save(model, options.output)
    memory.clear()
    for done in range(options.rounds):
        memory = [*memory, play(options.games, model, chance)][-MEMORY:]
        for _ in range(2):
            learn(model, memory, TRACE, steps=100 * len(memory), rate=0.002 / (1 + done / 10))
        save(model, options.output)


if __name__ == "__main__":
    main()
