"""The teacher's assignments: the list of them, and putting one together."""

from __future__ import annotations

from kings_widgets.app import uploads
from kings_widgets.app.board import Commands
from kings_widgets.app.controls import button, checkbox
from kings_widgets.app.desk_page import (
    ASSIGNMENT,
    ASSIGNMENTS,
    HAND_INS,
    LESSONS,
    SHARE,
    DeskPage,
    Office,
    actions,
    box,
    chip,
    chosen,
    columns,
    entries,
    entry,
    field,
    go_button,
    index_in,
    note,
    order_buttons,
    raised,
    typed_title,
)
from kings_widgets.app.desk_pickers import Picker, RulesPicker
from kings_widgets.app.frame import Blocks
from kings_widgets.app.homework import Homework
from kings_widgets.app.uploads import Upload, Uploads
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.assignment_draft import AssignmentDraft, own_assignments
from kings_widgets.classroom.handin import MAX_TITLE
from kings_widgets.classroom.lesson_draft import own_lessons
from kings_widgets.classroom.links import from_link
from kings_widgets.course.fields import located
from kings_widgets.course.record import Record
from kings_widgets.markup import Html, tag
from kings_widgets.words import count

_HOW = {
    "Choose the work": "Lessons, puzzles and deals from the course, or a lesson that you write.",
    "Send one link": "Students open it on any phone or laptop. They need no account.",
    "See who needs help": "Drop their hand-ins here, and get a report on the class.",
}


def keep(office: Office, assignment: Assignment, place: str = "") -> DeskPage:
    """Put one that was made elsewhere on the desk, and open it."""
    draft = AssignmentDraft.copy_of(office.shelf, assignment)
    return office.visit(f"{ASSIGNMENT}/{draft.id}/{place}")


def preview(office: Office, draft: AssignmentDraft) -> None:
    office.hold(Homework(Record(), draft.assignment()), "As a student sees it. Nothing is kept.")


class AssignmentList(DeskPage):
    def __init__(self, office: Office) -> None:
        super().__init__(office, "Assignments")

    def _new(self, _: str) -> None:
        self.office.visit(f"{ASSIGNMENT}/{AssignmentDraft.blank(self.shelf).id}")

    def _copy(self, name: str) -> None:
        old, new = AssignmentDraft(self.shelf, name), AssignmentDraft(self.shelf)
        new.put(**old.facts | {"title": typed_title(f"{old.title} (copy)")})
        self.office.visit(f"{ASSIGNMENT}/{new.id}")

    def _remove(self, name: str) -> None:
        (draft := AssignmentDraft(self.shelf, name)).put(removed=True)
        words = f"“{draft.title}” is off your desk. Its link still works."
        self.say(words, button("Put it back", "put-back", name))

    def _open_notebook(self, files: list[Upload]) -> None:
        with located("Can't open that"):
            keep(self.office, Assignment._from_notebook(files[0][1]))

    def uploads(self) -> Uploads:
        return {"from-notebook": self._open_notebook}

    def commands(self) -> Commands:
        return super().commands() | {
            "new": self._new,
            "copy": self._copy,
            "remove": self._remove,
            "put-back": lambda name: AssignmentDraft(self.shelf, name).put(removed=None),
            "from-link": lambda text: text.strip() and keep(self.office, from_link(text)),
        }

    def _entry(self, draft: AssignmentDraft) -> Html:
        place, title = f"{ASSIGNMENT}/{draft.id}", draft.title
        ready = [
            go_button("Link", f"{place}/{SHARE}", name=f"Link: {title}"),
            go_button("Hand-ins", f"{HAND_INS}/{draft.id}", name=f"Hand-ins: {title}"),
        ]
        return entry(
            title,
            count(len(draft.parts), "part"),
            go_button("Edit", place, name=f"Edit: {title}"),
            *ready * bool(draft.parts),
            button("Copy", "copy", draft.id, name=f"Copy: {title}"),
            button("✕", "remove", draft.id, name=f"Remove: {title}"),
        )

    def blocks(self) -> Blocks:
        steps = (tag("li", tag("b", name), " ", note(words)) for name, words in _HOW.items())
        listed = [self._entry(draft) for draft in own_assignments(self.shelf)]
        newer = "Some work on this desk is from a newer kings-widgets. Upgrade to see it."
        return {
            "how": tag("ol.kw-how", *steps),
            "assignments": box(
                "Your assignments",
                entries(listed, "You have none yet. The first takes about a minute."),
                note(newer) if self.shelf.has_newer_work else "",
                actions(button("New assignment", "new", primary=True)),
            ),
            "elsewhere": box(
                "Made somewhere else?",
                actions(
                    field("Paste its homework link", "from-link", ""),
                    uploads.picker("Open its notebook", "from-notebook"),
                ),
            ),
        }


class AssignmentBuilder(DeskPage):
    back = ASSIGNMENTS

    def __init__(self, office: Office, name: str) -> None:
        super().__init__(office, "Assignment")
        self._draft = AssignmentDraft(self.shelf, name)
        self._picker, self._rules = Picker(), RulesPicker(self._draft)
        for key in self._draft.games[:1]:
            self._picker.commands()["game"](key)

    def _offered(self) -> dict[str, tuple[object, str]]:
        """By a button's value, each lesson's part and title."""
        own = (each for each in own_lessons(self.shelf) if each.game is self._picker.game)
        found: dict[str, tuple[object, str]] = {d.id: ({"own": d.id}, d.title) for d in own}
        return {name: (name, title) for name, title in self._picker.lessons.items()} | found

    def _toggle(self, name: str) -> None:
        part, parts = chosen(name, self._offered())[0], self._draft.parts
        if part in parts:
            self._draft.put(parts=[each for each in parts if each != part])
        else:
            self._draft.add(part)

    def _add_puzzle(self, _: str) -> None:
        """One that no other assignment has, while there are any."""
        left = [each.name for each in self._picker.puzzles if each.name not in self._draft.parts]
        if not left:
            raise ValueError("The assignment has every puzzle of that kind and level.")
        used = [part for draft in own_assignments(self.shelf) for part in draft.parts]
        self._draft.add(min(left, key=used.count))

    def _add_deal(self, _: str) -> None:
        picker = self._picker
        self._draft.add([picker.game.key, picker.number, picker.players, picker.opponents, None])
        picker.number += 1

    def _take_out(self, value: str) -> None:
        parts = self._draft.parts
        del parts[index_in(value, parts)]
        self._draft.put(parts=parts)

    def commands(self) -> Commands:
        draft = self._draft
        return {
            **super().commands(),
            **self._picker.commands(),
            **self._rules.commands(),
            "title": lambda text: draft.put(title=typed_title(text)),
            "lesson": self._toggle,
            "puzzle": self._add_puzzle,
            "deal": self._add_deal,
            "raise": lambda value: draft.put(parts=raised(draft.parts, value)),
            "take-out": self._take_out,
            "hints": lambda value: draft.put(hints=value == "true"),
            "undo": lambda value: draft.put(undo=value == "true"),
            "preview": lambda _: preview(self.office, draft),
        }

    def blocks(self) -> Blocks:
        draft, picker, parts = self._draft, self._picker, self._draft.parts
        lessons: dict[bool, list[Html]] = {False: [], True: []}
        for name, (part, title) in self._offered().items():
            lessons[name != part].append(chip(title, "lesson", name, part in parts))
        choose = box(
            "Choose the work",
            picker.games(),
            tag("h4", "Lessons from the course"),
            actions(*lessons[False]),
            tag("h4", "Your own lessons"),
            actions(*lessons[True], go_button("Write a lesson…", LESSONS)),
            tag("h4", "Puzzles and whole games"),
            picker.puzzle_row(button("Add a puzzle", "puzzle")),
            picker.deal_row(button("Add the deal", "deal")),
        )
        listed = [
            entry(title, about, *order_buttons(index, len(parts), title))
            for index, (title, about, _) in enumerate(map(draft.outline, parts))
        ]
        gets = box(
            "What students get",
            field("Title", "title", draft.title, maxlength=MAX_TITLE),
            entries(listed, "Nothing yet. What you choose is listed here."),
            actions(
                checkbox("Allow hints", "hints", draft.allows("hints")),
                checkbox("Allow undo", "undo", draft.allows("undo")),
            ),
            *(menu for key in draft.games for menu in self._rules.menus(key)),
            actions(
                button("Preview as a student", "preview"),
                go_button("Get the link", f"{ASSIGNMENT}/{draft.id}/{SHARE}", primary=True),
            ),
        )
        return {"builder": columns([choose], [gets])}
