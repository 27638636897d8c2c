"""The hand-in format: what a student did, with all that is needed to replay it.

Each step that was touched carries its task. A part's fingerprint is computed from its tasks, so a
changed lesson, or an edited task, always shows as a different fingerprint.
"""

from __future__ import annotations

import hashlib
import json
import re
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kings_widgets import files
from kings_widgets.course.fields import Fields
from kings_widgets.course.lesson import Lesson, Step
from kings_widgets.course.reader import MAX_STEPS

FORMAT, VERSION = "kings-widgets/hand-in", 1
MAX_NAME, MAX_TITLE, MAX_PARTS, MAX_EVENTS = 80, 200, 60, 20_000
# Controls that reorder the text around them. Joiners stay: some scripts need them.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean_text(text: str, most: int) -> str:
    visible = "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text[: 4 * most]
    )
    return " ".join(unicodedata.normalize("NFC", _DIRECTION_CONTROLS.sub("", visible)).split())[
        :most
    ]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


def task_of(step: Step) -> dict[str, Any]:
    """What decides a step's result. Its wording is left out, so a mended typo changes nothing."""
    position = step.position
    task: dict[str, Any] = {"game": position._key}
    if position._is_fresh_deal():
        task |= {"deal": position.deal_number, "players": position.players}
    elif step.goal or step.judged:
        task["position"] = position._setup_fields()
    if step.goal:
        task["goal"] = step.goal.to_dict()
    if step.choices:
        task["right"] = [index for index, choice in enumerate(step.choices) if choice.is_right]
    extras = {"judge": str(step.judged or ""), "tempts": step.tempts, "opponents": step.opponents}
    extras["whole"] = step.is_whole_game
    return task | {key: value for key, value in extras.items() if value and value != "beginner"}


@dataclass
class StepWork:
    digest: str
    task: dict[str, Any] | None = None
    events: list[str] = field(default_factory=list)


@dataclass
class PartWork:
    name: str
    title: str
    steps: list[StepWork]

    @classmethod
    def blank(cls, lesson: Lesson) -> PartWork:
        tasks = map(task_of, lesson.steps)
        return cls(
            clean_text(lesson.name, MAX_TITLE),
            clean_text(lesson.title, MAX_TITLE),
            [StepWork(_digest(task), task) for task in tasks],
        )

    @property
    def fingerprint(self) -> str:
        return _digest([step.digest for step in self.steps])


@dataclass
class HandIn:
    """``id`` is random, and tells a student who hands in twice from two students of one name."""

    title: str
    hints: bool
    undo: bool
    parts: list[PartWork]
    name: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def size(self) -> int:
        return sum(len(step.events) for part in self.parts for step in part.steps)

    def to_json(self, indent: int | None = None) -> str:
        parts = [
            {
                "name": part.name,
                "title": part.title,
                "fingerprint": part.fingerprint,
                "steps": [
                    {"task": step.task, "events": " ".join(step.events)}
                    if step.events
                    else step.digest
                    for step in part.steps
                ],
            }
            for part in self.parts
        ]
        data = {"format": FORMAT, "version": VERSION, "id": self.id, "name": self.name}
        data |= {"title": self.title, "hints": self.hints, "undo": self.undo, "parts": parts}
        separators = None if indent else (",", ":")
        return json.dumps(data, indent=indent, separators=separators, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> HandIn:
        data = files.read_json(text, FORMAT, VERSION, "hand-in")
        fields = Fields(
            data, ["format", "version", "id", "name", "title", "hints", "undo", "parts"]
        )
        _check_length(fields.get("parts", list[Any]()), MAX_PARTS, "parts")
        work = cls(
            clean_text(fields.text("title"), MAX_TITLE),
            fields.get("hints", True),
            fields.get("undo", True),
            list(fields.each("parts", _read_part)),
            clean_text(fields.get("name", ""), MAX_NAME),
            clean_text(fields.text("id"), MAX_NAME),
        )
        if work.size > MAX_EVENTS:
            raise ValueError(f"It has {work.size:,} moves, and the limit is {MAX_EVENTS:,}.")
        if len({part.name for part in work.parts}) < len(work.parts):
            raise ValueError("It lists a part twice.")
        return work


def _check_length(items: Iterable[object], most: int, what: str) -> None:
    if not 1 <= len(list(items)) <= most:
        raise ValueError(f"It should have 1 to {most} {what}.")


def _read_part(table: object) -> PartWork:
    fields = Fields(table, ["name", "title", "fingerprint", "steps"])
    _check_length(fields.get("steps", list[Any]()), MAX_STEPS, "steps")
    name, title = (clean_text(fields.text(key), MAX_TITLE) for key in ("name", "title"))
    part = PartWork(name, title, list(fields.each("steps", _read_step)))
    if part.fingerprint != fields.text("fingerprint"):
        raise ValueError("Its tasks don't match its fingerprint, so the file has been changed.")
    return part


def _read_step(entry: object) -> StepWork:
    if isinstance(entry, str):
        return StepWork(entry)
    fields = Fields(entry, ["task", "events"])
    task = fields.get("task", dict[str, Any]())
    return StepWork(_digest(task), task, fields.get("events", "").split())
