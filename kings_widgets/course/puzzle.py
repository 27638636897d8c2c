"""Puzzles: positions with no luck in them, and the curated set."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from kings_widgets import files, shipped
from kings_widgets.course.goals import Goal
from kings_widgets.course.lesson import Step
from kings_widgets.games.catalog import position_from
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Position
from kings_widgets.words import suggestion

FORMAT, VERSION = "kings-widgets/puzzles", 1
KINDS = {"go-out": "Go out", "shed-most": "Shed the most", "way-ending": "King's Way ending"}
# A puzzle has the first level whose bar its odds reach.
LEAST_ODDS = {1: 1 / 4, 2: 1 / 10, 3: 1 / 30, 4: 0}


@dataclass(frozen=True)
class Puzzle:
    """``odds`` is the exact chance of solving it by making random plays until none is left."""

    kind: str
    number: int
    position: Position = field(repr=False)
    solution: tuple[Move, ...] = field(repr=False)
    odds: float

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.number}"

    @property
    def level(self) -> int:
        return next(level for level, least in LEAST_ODDS.items() if self.odds >= least)

    def _step(self) -> Step:
        goal = Goal((("won", True),))
        if self.kind == "way-ending":
            text = "Every card is face up, and the stock's next card is on top. Clear the columns."
        elif self.kind == "go-out":
            text = "You have drawn. Play your whole hand on this turn."
        else:
            hand = self.position.to_dict()["hands"][0].split()
            shed = sum(move.source in hand for move in self.solution)
            goal = Goal((("cards_left", len(hand) - shed),))
            text = f"You have drawn. Play {shed} of your {len(hand)} cards: no more is possible."
        is_open = self.kind == "way-ending"
        return Step(KINDS[self.kind], text, self.position, goal, self.solution, is_open=is_open)


def check_kind(kind: object) -> None:
    if kind is not None and kind not in tuple(KINDS):
        raise ValueError(f"{kind!r:.40} is not a kind of puzzle. {suggestion(kind, KINDS)}")


def to_json(found: Sequence[Puzzle], command: str) -> str:
    rows = (
        {
            "kind": puzzle.kind,
            "number": puzzle.number,
            "odds": puzzle.odds,
            "position": puzzle.position.to_dict(),
            "solution": " ".join(puzzle.solution),
        }
        for puzzle in found
    )
    head = json.dumps({"format": FORMAT, "version": VERSION, "command": command})[:-1]
    return head + ', "puzzles": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}\n"


@cache
def _curated() -> tuple[Puzzle, ...]:
    text = files.read_text(shipped.folder("seeds") / "puzzles.json")
    return tuple(
        Puzzle(
            row["kind"],
            row["number"],
            position_from("way" if row["kind"] == "way-ending" else "corner", row["position"]),
            tuple(map(Move, row["solution"].split())),
            row["odds"],
        )
        for row in files.read_json(text, FORMAT, VERSION, "puzzle set")["puzzles"]
    )


def puzzles() -> list[Puzzle]:
    """The curated set, easiest first, each with ``position``, ``solution`` and ``level``."""
    return list(_curated())


def puzzle_named(name: str) -> Puzzle:
    by_name = {puzzle.name: puzzle for puzzle in _curated()}
    if name not in tuple(by_name):
        example = next(iter(by_name))
        raise ValueError(f"There is no puzzle called {name!r:.40}. Names look like {example!r}.")
    return by_name[name]
