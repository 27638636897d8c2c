"""A paper: one student's work on an assignment, as it lies in the record."""

from __future__ import annotations

import secrets

from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.grading import read_hand_in
from kings_widgets.classroom.handin import HandIn, PartEntry
from kings_widgets.course.record import Record, Sheet, Volume
from kings_widgets.course.tasks import pair_up, sheets_for

FIRST = "first"  # The same key in every copy, so that two that start together write one paper.


def volume_of(assignment: Assignment, record: Record) -> Volume:
    return record.volume(f"assignment-{assignment.title}")


class Paper:
    """The title is what names an assignment, so a reissued one finds its papers."""

    def __init__(self, assignment: Assignment, volume: Volume, key: str) -> None:
        self.assignment, self.volume, self.key = assignment, volume, key
        self._owner = {"assignment": assignment.title, "paper": key}
        self.cover = volume.sheet(self._owner)  # The student's name, and the hand-in's id.
        self.parts = [sheets_for(part, volume, self._owner) for part in assignment._parts]
        self._new_id = secrets.token_hex(4)

    @property
    def id(self) -> str:
        return self.cover.get("id") or self._new_id

    @property
    def name(self) -> str:
        return self.cover.get("name")

    @property
    def worked_on(self) -> set[Sheet]:
        """Steps that are no longer in the assignment are among them."""
        own = {s for s in self.volume.sheets if self._owner.items() <= s.label.items()}
        return own - {self.cover}

    def hand_in(self) -> HandIn:
        given = self.assignment
        parts = list(map(PartEntry.of, given._parts, self.parts))
        return HandIn(given.title, given.hints, given.undo, parts, self.name, self.id)

    def _transcripts(self, work: HandIn) -> dict[Sheet, list[str]]:
        found: dict[Sheet, list[str]] = {}
        entries = {part.name: part.steps for part in work.parts}
        for lesson, sheets in zip(self.assignment._parts, self.parts, strict=True):
            steps = entries.get(PartEntry.of(lesson).name, [])
            pairs = pair_up(lesson, [(step.id, step.digest) for step in steps])
            found |= {sheets[index]: steps[number].events for index, number in pairs.items()}
        return found

    def has_more_than(self, work: HandIn) -> bool:
        told = self._transcripts(work)
        return any(
            sheet.events.keys() - Sheet(sheet.label).absorb(told.get(sheet, [])).events.keys()
            for sheet in self.worked_on
        )

    def take_in(self, work: HandIn) -> bool:
        """Merge its events in. Says whether some of its steps have changed, and are left out."""
        told = self._transcripts(work)
        for sheet, events in told.items():
            sheet.absorb(events)
        return sum(map(len, told.values())) < work.size


def papers_in(volume: Volume, title: str) -> dict[str, list[Sheet]]:
    """The sheets of each of an assignment's papers, by its key. The last was used last."""
    found: dict[str, list[Sheet]] = {}
    for sheet in volume.sheets:
        if sheet.label.get("assignment") == title:
            found[sheet.label["paper"]] = [*found.pop(sheet.label["paper"], []), sheet]
    return found


def take_in_draft(assignment: Assignment, record: Record, text: str, time: int) -> None:
    """The first release kept unfinished work as a hand-in."""
    work = read_hand_in(text, assignment._parts)
    if work.title == assignment.title:
        paper = Paper(assignment, volume_of(assignment, record), work.id)
        paper.take_in(work)
        paper.cover.absorb([f"id {work.id}", f"name {work.name}"], since=time)
