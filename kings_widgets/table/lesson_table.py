"""The lesson runner's widget: steps in order, with progress."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from kings_widgets.cards import whole_number
from kings_widgets.core.protocol import Position
from kings_widgets.course import judge
from kings_widgets.course.catalog import find_lesson
from kings_widgets.course.lesson import Lesson, step_look
from kings_widgets.course.mastery import mastery
from kings_widgets.course.progress import Progress
from kings_widgets.files import FilePath
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.way.position import KingsWay
from kings_widgets.markup import Html, tag
from kings_widgets.picture.scene import Scene
from kings_widgets.picture.side_by_side import Pane, side_by_side
from kings_widgets.table.board import Blocks, number_in
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.history import History
from kings_widgets.table.page import Command
from kings_widgets.table.step_board import StepBoard
from kings_widgets.words import count, listed


class LessonTable(StepBoard):
    """A lesson on a live table. ``step`` is the current step, from 0; ``done``, those solved."""

    step = traitlets.Int(0, read_only=True)
    done = traitlets.Tuple(read_only=True)

    def __init__(self, lesson: Lesson, **traits: Any) -> None:
        self.lesson = lesson
        self._results: dict[int, Position] = {}
        self._games: dict[int, History] = {}  # So that leaving a whole game doesn't lose it.
        self._shows_mastery = False
        super().__init__(lesson.steps[0], **traits)
        self._open_lesson(lesson)

    def _open_lesson(self, lesson: Lesson) -> None:
        with self._changing():
            self.lesson, self._results = lesson, {}
            done, self._games = self._saved_state()
            self.set_trait("done", tuple(done))
            # Always step 1, so that a cell's output doesn't depend on progress.
            self.go_to(0)
            if self.done and not self.is_finished:
                self._tell(Notice("Welcome back!", extra=self._resume_row()))

    def _saved_state(self) -> tuple[list[int], dict[int, History]]:
        """The steps that are already done, and the games in progress."""
        saved = self._progress.read().steps.get(self.lesson.name, ())
        return [index for index, key in enumerate(self.lesson.step_keys) if key in saved], {}

    def _begin(self, history: History) -> None:
        if self._step.is_whole_game:
            self._games[self.step] = history
        super()._begin(history)

    @property
    def is_finished(self) -> bool:
        return len(self.done) == len(self.lesson.steps)

    def go_to(self, step: int) -> None:
        with self._changing():
            index = whole_number(step, "The step", 0, len(self.lesson.steps) - 1)
            self._shows_mastery = False
            self.set_trait("step", index)
            self._set(self.lesson.steps[index], self._games.get(index))

    def next(self) -> None:
        """Go on to the next step. After the last, say how the lesson stands."""
        with self._changing():
            if not (self._step.goal or self._step.choices):
                self._mark_done()
            if self.step + 1 < len(self.lesson.steps):
                self.go_to(self.step + 1)
            else:
                self._shows_mastery = self.lesson.summary and self.is_finished
                self._close_review()
                self._tell(self._summary())

    def back(self) -> None:
        self.go_to(max(self.step - 1, 0))

    def __repr__(self) -> str:
        heading = f"{self.lesson.title}, step {self.step + 1} of {len(self.lesson.steps)}"
        return f"{heading}: {self._step.title}\n{self._step.text}\n\n{self._view()!r}"

    def _mark_done(self) -> None:
        self.set_trait("done", tuple(sorted({*self.done, self.step})))
        key = self.lesson.step_keys[self.step]
        self._record(partial(Progress.finish_step, lesson=self.lesson.name, step=key))

    def _solved(self, words: str) -> None:
        super()._solved(words)
        self._results[self.step] = self.game
        self._mark_done()

    def _summary(self) -> Notice:
        if self.is_finished:
            return Notice(f"**Lesson complete!** {self.lesson.ending}", "good", is_markdown=True)
        numbers = [str(index + 1) for index in self._steps_left()]
        words = f"Still to do: step{'s' * (len(numbers) > 1)} {listed(numbers)}."
        return Notice(words, extra=self._resume_row())

    def _steps_left(self) -> list[int]:
        return [index for index in range(len(self.lesson.steps)) if index not in self.done]

    def _resume_row(self) -> Html:
        first = self._steps_left()[0]
        return row(button(f"Go to step {first + 1}", "step", first, primary=True))

    def _pane(self, index: int) -> Pane:
        """Where the learner's play of a step led, or its solution if they skipped it."""
        step = self.lesson.steps[index]
        end = self._results.get(index) or judge.after_replies(
            judge.replay(step.position, step.own_moves)
        )
        look = replace(step_look(step, end), narrow=_fits_narrow(end))
        scene = end.view(0)._scene(look)
        scene.status = ""
        return Pane(step.title, _result_words(step.position, end), scene)

    def _scene(self, narrow: bool = False) -> Scene:
        scene = super()._scene(narrow)
        if self._is_comparing():
            panes = [self._pane(self.step - 1), self._pane(self.step)]
            scene.cover = side_by_side(panes, scene.width, scene.height)
            scene.status = " ".join(f"{pane.caption}: {pane.result}." for pane in panes)
        return scene

    def _is_comparing(self) -> bool:
        return self._step.compare and self._is_solved

    def _is_playable(self) -> bool:
        return not self._is_comparing() and super()._is_playable()

    def _bar(self, scene: Scene) -> list[Html]:
        if self._is_comparing():
            return [tag("p.kw-result", "Compare the two ways"), self._onward_button()]
        return super()._bar(scene)

    def _mastery_list(self) -> list[Html]:
        found = mastery(self._progress.read(), self.game._key)
        rules = len(found.mastered) + len(found.to_practice) + len(found.not_met)
        lessons = len(found.lessons_done) + len(found.lessons_left)
        groups = {
            "To practice": found.to_practice,
            f"Rules mastered, {len(found.mastered)} of {rules}": found.mastered,
            "Rules that you have not met yet": found.not_met,
            f"Lessons left, {len(found.lessons_left)} of {lessons}": found.lessons_left,
        }
        return [
            tag("p", tag("b", heading), tag("span.kw-small", " · ".join(names)))
            for heading, names in groups.items()
            if names
        ]

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "next": lambda _: self.next(),
            "previous": lambda _: self.back(),
            "step": lambda value: self.go_to(number_in(value)),
        }

    def _onward_button(self) -> Html:
        is_last = self.step + 1 == len(self.lesson.steps)
        return button("Finish" if is_last else "Next", "next", primary=True, key="n")

    def _heading(self) -> Html:
        return tag("p.kw-eyebrow", self.lesson.title)

    def _panel(self) -> tuple[Blocks, Blocks]:
        total = len(self.lesson.steps)
        dots = (
            tag(
                "button",
                "✓" if index in self.done else str(index + 1),
                type="button",
                data_command="step",
                data_value=index,
                data_done=index in self.done,
                aria_current="step" if index == self.step else None,
                aria_label=f"Step {index + 1}: {step.title}{', done' * (index in self.done)}",
                title=step.title,
            )
            for index, step in enumerate(self.lesson.steps)
        )
        above: Blocks = {
            "lesson": self._heading(),
            "progress": tag("div.kw-progress", *dots, role="group", aria_label="Steps"),
        }
        onward = [
            button("Back", "previous", enabled=self.step > 0),
            tag("span", f"Step {self.step + 1} of {total}"),
            button("Next" if self.step + 1 < total else "Finish", "next"),
        ]
        if self._shows_mastery:
            above["step"] = tag("h2", "What you have mastered")
            return above, {"list": self._mastery_list(), "stepper": onward}
        return above | self._step_blocks(), self._attempt_blocks() | {"stepper": onward}


def _fits_narrow(position: Position) -> bool:
    """The narrow layout gives a pane larger cards, but squeezes a long pile."""
    return isinstance(position, KingsCorner) and max(map(len, position.piles.values())) <= 4


def _result_words(start: Position, end: Position) -> str:
    if end.winner is not None:
        return "You win" if end.winner == 0 else f"Player {end.winner + 1} wins"
    if isinstance(start, KingsWay) and isinstance(end, KingsWay):
        return f"{'Lost, with ' * end.is_over}{count(end.cleared - start.cleared, 'card')} cleared"
    assert isinstance(end, KingsCorner)
    return f"{count(len(end.hands[0]), 'card')} left in your hand"


def lesson(source: FilePath | Lesson) -> LessonTable:
    """A lesson on a live table: one of the course's, by name, or a teacher's TOML file."""
    return LessonTable(find_lesson(source))
