"""``Trainer``: puzzles one after another, with a streak."""

from __future__ import annotations

import random
from functools import partial
from typing import Any

from kings_widgets.cards import whole_number
from kings_widgets.course.lesson import step_picture
from kings_widgets.course.progress import Progress
from kings_widgets.course.puzzle import LEAST_ODDS, Puzzle, check_kind, kinds, puzzles
from kings_widgets.course.puzzle_maker import make_puzzle
from kings_widgets.games.corner.coach.planning import cards_left_at_best
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.way.coach import solve
from kings_widgets.games.way.position import KingsWay
from kings_widgets.markup import Html, tag
from kings_widgets.table import controls
from kings_widgets.table.board import Blocks, number_in
from kings_widgets.table.controls import button, row
from kings_widgets.table.jobs import Work
from kings_widgets.table.page import Command
from kings_widgets.table.step_board import StepBoard

ANY = "any"
KINDS = {name: kind.title for name, kind in kinds().items()}
FIRST_FRESH_NUMBER = 10**6  # The curated set's numbers lie below it.


class Trainer(StepBoard):
    """Puzzles of a ``difficulty`` from 1 to 4, and of one ``kind`` or of all.

    The streak counts new puzzles solved with no hint and no dead end.
    """

    def __init__(self, difficulty: int = 1, kind: str | None = None, **traits: Any) -> None:
        self._choose(difficulty, kind)
        self.puzzle = self._cover = self._on_offer()[0]
        self._is_clean = True
        super().__init__(self.puzzle._step(), **traits)
        self._open(next(iter(self._unsolved()), self.puzzle))

    @property
    def streak(self) -> int:
        return self._progress.read().streak

    def next(self) -> None:
        """The next unsolved puzzle. When there is none left, a new one is made."""
        with self._changing():
            offer = self._on_offer()
            here = offer.index(self.puzzle) if self.puzzle in offer else -1
            waiting = [puzzle for puzzle in self._unsolved() if puzzle != self.puzzle]
            if waiting:
                self._open(min(waiting, key=lambda puzzle: offer.index(puzzle) <= here))
            else:
                self._make_one()

    def hint(self) -> None:
        with self._changing():
            self._slip()
            super().hint()

    def show_me(self) -> None:
        with self._changing():
            self._slip()
            super().show_me()

    def __repr__(self) -> str:
        # The first puzzle and not the current one: a cell's output must not depend on progress.
        step = self._cover._step()
        return f"Puzzles, starting with: {step.title}\n{step.text}\n\n{step.position.view()!r}"

    def _picture(self) -> str:
        return step_picture(self._cover._step())

    def _choose(self, difficulty: int, kind: str | None) -> None:
        check_kind(kind)
        self._difficulty = whole_number(difficulty, "The difficulty", 1, len(LEAST_ODDS))
        self._kind = kind

    def _switch(self, difficulty: int, kind: str | None) -> None:
        self._choose(difficulty, kind)
        self.next()

    def _on_offer(self) -> list[Puzzle]:
        return [
            p for p in puzzles() if p.level == self._difficulty and self._kind in (None, p.kind)
        ]

    def _unsolved(self) -> list[Puzzle]:
        solved = set(self._progress.read().puzzles)
        return [puzzle for puzzle in self._on_offer() if puzzle.name not in solved]

    def _open(self, puzzle: Puzzle) -> None:
        self.puzzle, self._is_clean = puzzle, True
        self._set(puzzle._step())

    def _fresh(self) -> Work[Puzzle]:
        chance, share = random.SystemRandom(), 0.0
        while True:
            kind = self._kind or chance.choice(list(KINDS))
            puzzle = make_puzzle(kind, chance.randrange(FIRST_FRESH_NUMBER, 10**12))
            if puzzle and puzzle.level == self._difficulty:
                return puzzle
            yield (share := share + (1 - share) / 20)

    def _make_one(self, _: str = "") -> None:
        self._start_job("Making a puzzle", self._fresh(), self._open)

    def _slip(self) -> None:
        if self._is_clean and not self._is_solved:
            self._is_clean = False
            self._record(Progress.end_streak)

    def _missed(self, words: str) -> None:
        super()._missed(words)
        self._slip()

    def _solved(self, words: str) -> None:
        super()._solved("Solved!" if self._is_clean else "Solved. Try the next one unaided.")
        self._record(partial(Progress.solve_puzzle, name=self.puzzle.name, is_clean=self._is_clean))

    def _is_out_of_reach(self, turns_used: int) -> bool:
        game = self.game
        if isinstance(game, KingsWay):
            return not solve(game).winnable
        start = self.puzzle.position
        assert isinstance(game, KingsCorner)
        assert isinstance(start, KingsCorner)
        return bool(turns_used) or cards_left_at_best(game.view()) > cards_left_at_best(
            start.view()
        )

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "next": lambda _: self.next(),
            "fresh": self._make_one,
            "difficulty": lambda value: self._switch(number_in(value), self._kind),
            "kind": lambda value: self._switch(self._difficulty, None if value == ANY else value),
        }

    def _onward_button(self) -> Html:
        return button("Next puzzle", "next", primary=True, key="n")

    def _panel(self) -> tuple[Blocks, Blocks]:
        progress, offer = self._progress.read(), self._on_offer()
        solved = len({puzzle.name for puzzle in offer} & set(progress.puzzles))
        levels = {str(level): str(level) for level in LEAST_ODDS}
        score = f"Streak {progress.streak} · best {progress.best_streak}"
        score += f" · {solved} of {len(offer)} solved"
        above: Blocks = {
            "filters": row(
                controls.select("Level", "difficulty", levels, str(self._difficulty)),
                controls.select("Kind", "kind", {ANY: "Any"} | KINDS, self._kind or ANY),
            ),
            "score": tag("p.kw-eyebrow", score),
        }
        onward = row(button("Make a new one", "fresh"), button("Skip", "next"))
        return above | self._step_blocks(), self._attempt_blocks() | {"onward": onward}
