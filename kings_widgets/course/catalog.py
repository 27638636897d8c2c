"""The course's own lessons, and finding a lesson by name or by file."""

from __future__ import annotations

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


@cache
def _built_in(name: str) -> Lesson:
    file = files("kings_widgets.course").joinpath("lessons", *f"{name}.toml".split("/"))
    with located(name):
        return read_lesson(file.read_text(encoding="utf-8"), name)


def lessons() -> list[Lesson]:
    """The whole course, in order."""
    return [_built_in(name) for name in NAMES]


def find_lesson(source: FilePath | Lesson) -> Lesson:
    if isinstance(source, Lesson):
        return source
    if isinstance(source, str) and source in NAMES:
        return _built_in(source)
    path = Path(source)
    if not path.is_file():
        advice = "" if path.suffix else f" {suggestion(source, NAMES)}"
        raise ValueError(f"There is no lesson or lesson file called {str(source)!r}.{advice}")
    with located(path.name):
        return read_lesson(read_text(path), path.stem)
