"""A student's table: an assignment's parts, a record of all that they do, and the hand-in."""

from __future__ import annotations

import hashlib
import re
from dataclasses import replace
from typing import Any

from kings_widgets import files
from kings_widgets.cards import whole_number
from kings_widgets.classroom import replay as events
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.codes import to_code
from kings_widgets.classroom.grading import attempts_in, read_hand_in, results_of
from kings_widgets.classroom.handin import MAX_NAME, HandIn, PartWork, clean_text
from kings_widgets.core.moves import IllegalMove
from kings_widgets.course.fields import located
from kings_widgets.course.lesson import Step, step_picture
from kings_widgets.course.progress import default_path
from kings_widgets.markup import Html, tag
from kings_widgets.table import controls
from kings_widgets.table.board import Blocks, number_in
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.history import History
from kings_widgets.table.lesson_table import LessonTable
from kings_widgets.table.page import Command


class AssignmentTable(LessonTable):
    """Work is also kept beside the progress file, so a kernel restart loses none of it."""

    def __init__(self, assignment: Assignment, **traits: Any) -> None:
        self.assignment = assignment
        self._handin, self._part = self._blank(), 0
        self._is_recording = self._is_demonstrating = False
        key = hashlib.sha256(assignment._json.encode()).hexdigest()[:12]
        self._draft = default_path().with_name(f"assignment-{key}.json")
        self._saved_text: str | None = self._handin.to_json()  # None: don't touch the draft.
        super().__init__(assignment._parts[0], **traits)
        self._is_recording = True
        if files.exists(self._draft):
            self._reopen_draft()

    @property
    def name(self) -> str:
        return self._handin.name

    @name.setter
    def name(self, name: str) -> None:
        with self._changing():
            self._handin.name = clean_text(name, MAX_NAME)

    @property
    def code(self) -> str:
        """The hand-in as text, for pasting or for ``kw.grade``."""
        return to_code(self._handin.to_json())

    def save(self, path: files.FilePath) -> None:
        """Write the hand-in as a file."""
        files.write_text(path, self._handin.to_json(indent=1))

    def open_part(self, index: int) -> None:
        with self._changing():
            self._part = whole_number(index, "The part", 0, len(self._handin.parts) - 1)
            self._open_lesson(self.assignment._parts[self._part])

    def __repr__(self) -> str:
        # Not the current step: a cell's output must not depend on saved work.
        return repr(self.assignment)

    def _picture(self) -> str:
        return step_picture(self.assignment._parts[0].steps[0])

    def _blank(self) -> HandIn:
        given = self.assignment
        return HandIn(given.title, given.hints, given.undo, list(map(PartWork.blank, given._parts)))

    # Recording.

    def _note(self, event: str) -> None:
        if self._is_recording:
            self._handin.parts[self._part].steps[self.step].events.append(event)

    def _saved_state(self) -> tuple[list[int], dict[int, History]]:
        attempts = attempts_in(self._handin.parts[self._part])
        games = {index: each.history for index, each in attempts.items() if each.is_whole_game}
        return [index for index, each in attempts.items() if each.is_done], games

    def _set(self, step: Step, history: History | None = None) -> None:
        done = self._handin.parts[self._part].steps[self.step].events
        if self._is_demonstrating:
            self._note(events.DEMONSTRATION)
        elif history is None and step.goal and done[-1:] not in ([], [events.RETRY]):
            self._note(events.RETRY)
        super()._set(step if self.assignment.hints else replace(step, tutor=False), history)

    def _demonstrate(self) -> None:
        self._is_demonstrating = True
        try:
            super()._demonstrate()
        finally:
            self._is_demonstrating = False

    def _moved_by(self, move: str) -> None:
        if self._step.goal:
            self._note(move)

    def _refuse(self, move: str, refusal: IllegalMove) -> None:
        self._note(events.REFUSED + self.game._read(move))
        super()._refuse(move, refusal)

    def _mark_done(self) -> None:
        if not (self._step.goal or self._step.choices or self.step in self.done):
            self._note(events.READ)
        super()._mark_done()

    def answer(self, index: int) -> None:
        with self._changing():
            super().answer(index)
            self._note(f"{events.ANSWER}{index}")

    # What the teacher allows.

    def _allows_hints(self) -> bool:
        return self.assignment.hints

    def _allows_undo(self) -> bool:
        return self.assignment.undo

    def hint(self) -> None:
        with self._changing():
            is_new = not self._presses
            super().hint()
            if is_new:
                self._note(events.HINT)

    def show_me(self) -> None:
        with self._changing():
            self._require_hints()
            if self._step.choices or self._step.is_whole_game:
                self._note(events.SHOWN)
            super().show_me()

    def _go(self, index: int | None) -> None:
        with self._changing():
            super()._go(index)
            if index is not None and self._step.goal:
                self._note(f"{events.GO}{index}")

    # Handing in and restoring.

    def _hand_in(self, _: str) -> None:
        if not self.name:
            raise ValueError("Type your name in the box under the table first.")
        stem = re.sub(r"\W+", "-", f"{self.name} {self._handin.title}").strip("-")[:80]
        self._download(f"{stem}.json", self._handin.to_json(indent=1))
        words = "Your file is downloading. Give your teacher the file, or copy and send the code."
        self._tell(Notice(words, "good"))

    def _restore(self, text: str) -> None:
        with located("Can't restore that"):
            found = read_hand_in(text)
            results_of(found)
            if found.title != self._handin.title:
                raise ValueError(f"It is for another assignment, “{found.title}”.")
        self._set_draft_aside()
        self._adopt(found)

    def _adopt(self, found: HandIn) -> None:
        work, changed = replace(self._blank(), name=found.name, id=found.id), 0
        for part in work.parts:
            earlier = [s for each in found.parts if each.name == part.name for s in each.steps]
            for step in part.steps:
                if twin := next((s for s in earlier if s.digest == step.digest), None):
                    step.events = earlier.pop(earlier.index(twin)).events
            changed += any(step.events for step in earlier)
        self._handin = work
        self.open_part(0)
        words = f"Welcome back, {work.name}." if work.name else "Welcome back."
        words += " Some steps have changed since, so those start again." * bool(changed)
        self._tell(Notice(words, extra=row(button("Not you? Start afresh", "afresh"))))

    def _start_afresh(self, _: str) -> None:
        self._set_draft_aside()
        self._handin = self._blank()
        self.open_part(0)

    def _set_draft_aside(self) -> None:
        """Work that is being replaced stays on the disk."""
        if self._handin.size:
            name = f"{self._draft.stem}-{self._handin.id}-{self._handin.size}.json"
            self._write(name, self._handin.to_json())

    def _reopen_draft(self) -> None:
        with self._changing():
            try:
                self._adopt(read_hand_in(files.read_text(self._draft)))
            except (OSError, ValueError) as error:
                self._handin, self._saved_text = self._blank(), None
                self.open_part(0)
                words = (
                    f"Your saved work in {self._draft} can't be read, and is left alone. {error}"
                )
                self._tell(Notice(f"{words} Hand in before you close this page.", "bad"))

    def _write(self, name: str, text: str) -> None:
        try:
            files.make_folder(self._draft.parent)
            files.write_text(self._draft.with_name(name), text)
        except OSError as error:
            self._progress.problem = f"Your work can't be saved here, so hand it in soon. {error}"

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "part": lambda value: self.open_part(number_in(value)),
            "name": lambda value: setattr(self, "name", value),
            "hand-in": self._hand_in,
            "restore": self._restore,
            "afresh": self._start_afresh,
        }

    # Drawing.

    def _summary(self) -> Notice:
        if not self.is_finished:
            return super()._summary()
        if self._part + 1 == len(self._handin.parts):
            return Notice("That was the last part. Press **Hand in**.", "good", is_markdown=True)
        onward = row(button("Go to the next part", "part", self._part + 1, primary=True))
        return Notice("This part is complete!", "good", extra=onward)

    def _heading(self) -> Html:
        titles = {str(index): part.title for index, part in enumerate(self._handin.parts)}
        label = f"Part {self._part + 1} of {len(titles)}"
        return row(controls.select(label, "part", titles, str(self._part)))

    def _footer(self) -> Blocks:
        text = self._handin.to_json()
        if self._is_recording and self._saved_text not in (None, text):
            self._saved_text = text
            self._write(self._draft.name, text)
        code = tag("input", type="text", readonly=True, value=to_code(text), data_copied=True)
        return {
            "name": row(controls.text_field("Your name", "name", self.name, maxlength=MAX_NAME)),
            "hand-in": row(button("Hand in", "hand-in", primary=True)),
            "code": row(tag("label", "Code", code), controls.copy_button()),
            "restore": row(
                controls.file_button("Restore a file", "restore"),
                controls.text_field("or a code", "restore", "", placeholder="paste"),
            ),
        }


def assignment(source: Assignment | files.FilePath) -> AssignmentTable:
    """The student's table, from an ``Assignment``, its file, or the text in a student notebook."""
    if isinstance(source, str) and source.startswith("{"):
        source = Assignment._from_json(source)
    return AssignmentTable(source if isinstance(source, Assignment) else Assignment.load(source))
