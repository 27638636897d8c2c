"""The lesson runner's widget: steps in order, with progress."""

from __future__ import annotations

from typing import Any

import traitlets

from kings_widgets.cards import whole_number
from kings_widgets.course.catalog import find_lesson
from kings_widgets.course.lesson import Lesson
from kings_widgets.files import FilePath
from kings_widgets.markup import Html, tag
from kings_widgets.table.board import Blocks, number_in
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.page import Command
from kings_widgets.table.step_board import StepBoard
from kings_widgets.words import listed


class LessonTable(StepBoard):
    """A lesson on a live table. ``step`` is the current step, from 0; ``done``, those solved."""

    step = traitlets.Int(0, read_only=True)
    done = traitlets.Tuple(read_only=True)

    def __init__(self, lesson: Lesson, **traits: Any) -> None:
        self.lesson = lesson
        super().__init__(lesson.steps[0], **traits)
        self.go_to(0)

    @property
    def is_finished(self) -> bool:
        return len(self.done) == len(self.lesson.steps)

    def go_to(self, step: int) -> None:
        with self._changing():
            index = whole_number(step, "The step", 0, len(self.lesson.steps) - 1)
            self._set(self.lesson.steps[index])
            self.set_trait("step", index)

    def next(self) -> None:
        """Go on to the next step. After the last, say how the lesson stands."""
        with self._changing():
            if not (self._step.goal or self._step.choices):
                self._mark_done()
            if self.step + 1 < len(self.lesson.steps):
                self.go_to(self.step + 1)
            else:
                self._tell(self._summary())

    def back(self) -> None:
        self.go_to(max(self.step - 1, 0))

    def __repr__(self) -> str:
        heading = f"{self.lesson.title}, step {self.step + 1} of {len(self.lesson.steps)}"
        return f"{heading}: {self._step.title}\n{self._step.text}\n\n{self._view()!r}"

    def _mark_done(self) -> None:
        self.set_trait("done", tuple(sorted({*self.done, self.step})))

    def _solved(self, words: str) -> None:
        super()._solved(words)
        self._mark_done()

    def _summary(self) -> Notice:
        if self.is_finished:
            return Notice(f"**Lesson complete!** {self.lesson.ending}", "good", is_markdown=True)
        left = [index for index in range(len(self.lesson.steps)) if index not in self.done]
        numbers = listed(str(index + 1) for index in left)
        go = row(button(f"Go to step {left[0] + 1}", "step", left[0], primary=True))
        return Notice(f"Still to do: step{'s' * (len(left) > 1)} {numbers}.", extra=go)

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "next": lambda _: self.next(),
            "previous": lambda _: self.back(),
            "step": lambda value: self.go_to(number_in(value)),
        }

    def _onward_button(self) -> Html:
        is_last = self.step + 1 == len(self.lesson.steps)
        return button("Finish" if is_last else "Next", "next", primary=True, key="n")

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
        above = {
            "lesson": tag("p.kw-eyebrow", self.lesson.title),
            "progress": tag("div.kw-progress", *dots, role="group", aria_label="Steps"),
        }
        onward = [
            button("Back", "previous", enabled=self.step > 0),
            tag("span", f"Step {self.step + 1} of {total}"),
            button("Next" if self.step + 1 < total else "Finish", "next"),
        ]
        return above | self._step_blocks(), self._attempt_blocks() | {"stepper": onward}


def lesson(source: FilePath | Lesson) -> LessonTable:
    """A lesson on a live table: one of the course's, by name, or a teacher's TOML file."""
    return LessonTable(find_lesson(source))
