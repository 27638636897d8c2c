"""The course's own lessons, and finding a lesson by name or by file."""

from __future__ import annotations

import os
from functools import cache
from importlib.resources import files
from pathlib import Path

from kings_widgets.course.fields import located
from kings_widgets.course.lesson import Lesson
from kings_widgets.course.reader import read_lesson
from kings_widgets.files import FilePath, read_text
from kings_widgets.words import suggestion

NAMES = (
    "welcome",
    "corner/rules",
    "corner/mix-ups",
    "corner/pile-mix-ups",
    "corner/turn-mix-ups",
    "corner/gaps",
    "corner/gap-choices",
    "corner/going-out",
    "corner/holding-back",
    "corner/graduation",
    "way/rules",
    "way/mix-ups",
    "way/redeal",
    "way/chains",
    "way/columns",
    "way/aces",
    "way/graduation",
)


def lesson_source(source: FilePath) -> tuple[str, str]:
    """The name and the text of one of the course's lessons, or of a teacher's file."""
    if isinstance(source, str) and source in NAMES:
        file = files("kings_widgets.course").joinpath("lessons", *f"{source}.toml".split("/"))
        return source, file.read_text(encoding="utf-8")
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Expected a lesson's name or file, not {source!r:.60}.")
    path = Path(source)
    if not path.is_file():
        advice = "" if path.suffix else f" {suggestion(source, NAMES)}"
        raise ValueError(f"There is no lesson or lesson file called {str(source)!r}.{advice}")
    with located(path.name):
        return path.stem, read_text(path)


def _read(source: FilePath) -> Lesson:
    name, text = lesson_source(source)
    with located(Path(source).name):
        return read_lesson(text, name)


_built_in = cache(_read)


def lessons() -> list[Lesson]:
    """The whole course, in order."""
    return [_built_in(name) for name in NAMES]


def find_lesson(source: FilePath | Lesson) -> Lesson:
    if isinstance(source, Lesson):
        return source
    return _built_in(source) if source in NAMES else _read(source)


def notebook_of(name: str) -> str:
    """The file in ``tutorials`` that shows this lesson."""
    index = NAMES.index(name)
    return f"{index:02}-{name.replace('/', '-') if index else 'start'}.ipynb"


def lesson_that_teaches(rule: str) -> Lesson:
    """For ``game/rule-id``: the lesson with the most steps on it, and the later one on a tie."""
    game, _, rule_id = rule.partition("/")
    later_first = [_built_in(name) for name in reversed(NAMES) if name.startswith(f"{game}/")]
    return max(later_first, key=lambda lesson: sum(rule_id in s.teaches for s in lesson.steps))
