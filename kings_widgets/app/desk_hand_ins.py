"""Collecting hand-ins at the desk. They and the class list stay in memory, and are never saved."""

from __future__ import annotations

from functools import partial

from kings_widgets.app.board import Commands
from kings_widgets.app.controls import button
from kings_widgets.app.desk_assignments import keep
from kings_widgets.app.desk_page import (
    SHARE,
    DeskPage,
    Office,
    actions,
    box,
    chosen,
    columns,
    entries,
    entry,
    field,
    index_in,
    menu,
    note,
)
from kings_widgets.app.frame import Blocks
from kings_widgets.app.jobs import Job
from kings_widgets.app.presenter import Presenter
from kings_widgets.app.report_screen import ReportScreen
from kings_widgets.app.uploads import MAX_BYTES, Upload, Uploads, drop_zone, picker
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.assignment_draft import AssignmentDraft, own_assignments
from kings_widgets.classroom.class_report import ClassReport
from kings_widgets.classroom.gathering import gather
from kings_widgets.classroom.handin import MAX_TITLE, clean_text
from kings_widgets.markup import Html, tag
from kings_widgets.words import count, listed

PASTED = "pasted text"
_PRIVATE = "Hand-ins and the class list are not saved. They are gone when you close the desk."


def _name_of(files: list[Upload]) -> str:
    first = clean_text(files[0][0], MAX_TITLE)
    return first if len(files) == 1 else f"{first} and {count(len(files) - 1, 'more file')}"


class Collecting(DeskPage):
    def __init__(self, office: Office) -> None:
        super().__init__(office, "Hand-ins")
        self._batches: list[list[Upload]] = []
        self._roster: Upload | None = None
        self._report: ReportScreen | None = None
        self._for = ""  # An assignment's id. With none, the hand-ins say which it is.
        self._shows_form = True

    def _choices(self) -> dict[str, str]:
        own = {draft.id: draft.title for draft in own_assignments(self.shelf) if draft.parts}
        return {"": "Whichever most of them are for"} | own

    def _choose(self, name: str) -> None:
        chosen(name, self._choices())
        if name != self._for:
            self._for = name
            self._gather()

    def _gather(self, draft: AssignmentDraft | None = None) -> None:
        self._report, self.board.job, self.board.notice = None, None, None
        self._shows_form = True
        if draft is None and self._for:
            draft = AssignmentDraft(self.shelf, self._for)
        if files := [file for batch in self._batches for file in batch]:
            work = gather(files, draft.assignment() if draft else None, self._roster)
            self.board.job = Job("Reading the hand-ins", work, partial(self._deliver, bool(draft)))

    def _ask_for_report(self, _: str) -> None:
        if not self._batches:
            raise ValueError("Drop, choose or paste some hand-ins first.")
        self._gather()

    def _deliver(self, knew_assignment: bool, report: ClassReport) -> None:
        """Only the assignment has the words of a teacher's own questions."""
        namesakes = [d for d in own_assignments(self.shelf) if d.title == report.title and d.parts]
        if len(namesakes) == 1 and not knew_assignment:
            return self._gather(namesakes[0])
        self._report = ReportScreen(
            self.board, report, self._follow_up, self._project, self.office.site
        )
        self._shows_form = not report.students
        return None

    def _project(self, source: object) -> None:
        self.office.hold(Presenter(source), "From your class's work")

    def _follow_up(self, assignment: Assignment) -> None:
        assert self._report
        assert self._report.chosen
        students = listed(self._report.chosen.students)
        keep(self.office, assignment, SHARE).say(f"This follow-up is for {students}.")

    def _add(self, files: list[Upload]) -> None:
        known = {file for batch in self._batches for file in batch}
        if not (new := [file for file in files if file not in known]):
            raise ValueError("Those hand-ins are here already.")
        self._batches.append(new)
        self._gather()

    def _take_out(self, value: str) -> None:
        del self._batches[index_in(value, self._batches)]
        self._gather()

    def _set_roster(self, files: list[Upload]) -> None:
        if len(files) > 1:
            raise ValueError("A class list is one file, and that is several.")
        self._roster = files[0] if files else None
        self._gather()

    def uploads(self) -> Uploads:
        return {"hand-ins": self._add, "roster": self._set_roster}

    def commands(self) -> Commands:
        def pasted(take: str, text: str) -> None:
            if text.strip():
                self.uploads()[take]([(PASTED, text.encode(errors="replace"))])

        return {
            **super().commands(),
            **(self._report.commands() if self._report else {}),
            "assignment": self._choose,
            "paste": partial(pasted, "hand-ins"),
            "paste-roster": partial(pasted, "roster"),
            "take-out": self._take_out,
            "no-roster": lambda _: self._set_roster([]),
            "gather": self._ask_for_report,
            "form": lambda _: setattr(self, "_shows_form", not self._shows_form),
        }

    def _hand_ins(self) -> Html:
        kinds = "A form's export (CSV or Excel), a zip, saved mail, or students' own files."
        added = [
            entry(name, "", button("✕", "take-out", index, name=f"Remove: {name}"))
            for index, name in enumerate(map(_name_of, self._batches))
        ]
        return box(
            "Hand-ins",
            drop_zone(
                "hand-ins",
                tag("b", "Drop files or a folder here"),
                note(f"{kinds} Up to {MAX_BYTES / 1e6:.0f} MB at a time."),
                actions(
                    picker("Choose files", "hand-ins", many=True),
                    picker("Choose a folder", "hand-ins", folder=True),
                ),
            ),
            field("Or paste codes, with any text around them", "paste", "", rows=2),
            entries(added, "") if added else "",
        )

    def _class_list(self) -> Html:
        title = "Class list (optional)"
        if self._roster:
            remove = button("✕", "no-roster", name="Remove the class list")
            return box(title, entries([entry(_name_of([self._roster]), "", remove)], ""))
        words = note("With a list, the report shows who has not handed in.")
        return box(
            title,
            drop_zone("roster", words, actions(picker("Choose the class list", "roster"))),
            field("Or paste names, one on each line", "paste-roster", "", rows=2),
        )

    def blocks(self) -> Blocks:
        which = menu("They are for", "assignment", self._choices(), self._for)
        form = columns([self._hand_ins()], [box("Assignment", which), self._class_list()])
        if not self._report:
            go = button("Make the report", "gather", primary=True)
            return {"intake": form, "private": actions(note(_PRIVATE), go)}
        more = button("Add hand-ins or a class list", "form", expanded=self._shows_form)
        top = actions(note(_PRIVATE), more)
        return {"private": top, "intake": form * self._shows_form} | self._report.blocks
