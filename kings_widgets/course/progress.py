"""What a learner has done, kept in one file that every open notebook shares."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from kings_widgets import files

FORMAT, VERSION = "kings-widgets/progress", 1
PATH_VARIABLE = "KINGS_WIDGETS_PROGRESS"
BROWSER_FOLDER = "progress"
LOCK_SECONDS = 2
MOST_OWED = 3  # However often a rule was broken, this many right answers make up for it.


@dataclass
class Progress:
    """Rules go by ``game/rule-id``. ``owed`` is the practice that a rule still needs."""

    steps: dict[str, list[str]] = field(default_factory=dict)
    wrong: dict[str, int] = field(default_factory=dict)
    owed: dict[str, int] = field(default_factory=dict)
    puzzles: list[str] = field(default_factory=list)
    streak: int = 0
    best_streak: int = 0

    def finish_step(self, lesson: str, step: str) -> None:
        if step not in self.steps.setdefault(lesson, []):
            self.steps[lesson].append(step)

    def break_rule(self, rule: str) -> None:
        self.wrong[rule] = self.wrong.get(rule, 0) + 1
        self.owed[rule] = min(self.owed.get(rule, 0) + 1, MOST_OWED)

    def practice_rule(self, rule: str) -> None:
        self.owed[rule] = max(self.owed.get(rule, 0) - 1, 0)

    def solve_puzzle(self, name: str, is_clean: bool) -> None:
        if name not in self.puzzles:
            self.puzzles.append(name)
            self.streak += is_clean
            self.best_streak = max(self.best_streak, self.streak)

    def end_streak(self) -> None:
        self.streak = 0


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_table_of(check: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, dict) and all(map(check, value.values()))


_CHECKS = {
    "steps": _is_table_of(_is_names),
    "wrong": _is_table_of(_is_count),
    "owed": _is_table_of(_is_count),
    "puzzles": _is_names,
    "streak": _is_count,
    "best_streak": _is_count,
}


def from_json(text: str) -> Progress:
    data: dict[str, Any] = files.read_json(text, FORMAT, VERSION, "progress file")
    for key, check in _CHECKS.items():
        if not check(data.get(key)):
            raise ValueError(f'Its "{key}" is missing or damaged.')
    return Progress(**{key: data[key] for key in _CHECKS})


def default_path() -> Path:
    if chosen := os.environ.get(PATH_VARIABLE):
        return Path(chosen).expanduser()
    if files.IN_BROWSER:
        return files.BROWSER_DRIVE / BROWSER_FOLDER / "progress.json"
    from platformdirs import user_data_path

    return user_data_path("kings-widgets", appauthor=False) / "progress.json"


def _lock(path: Path) -> AbstractContextManager[object]:
    if files.IN_BROWSER:
        return nullcontext()  # A browser has no file locks, and takes clicks in one tab at a time.
    from filelock import FileLock

    return FileLock(f"{path}.lock", timeout=LOCK_SECONDS)


class ProgressFile:
    """Never raises: a learner can play on, and ``problem`` says what is wrong with the file."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or default_path()
        self._unsaved: list[Callable[[Progress], object]] = []
        self.problem = ""

    def read(self) -> Progress:
        return self._open()[1]

    def update(self, change: Callable[[Progress], object]) -> None:
        """Read, change and write under a lock, so that another notebook's work is never lost."""
        self._unsaved.append(change)
        try:
            files.make_folder(self._path.parent)
            with _lock(self._path):
                path, progress = self._open()
                fields = {"format": FORMAT, "version": VERSION} | asdict(progress)
                files.write_text(path, json.dumps(fields, indent=1) + "\n")
            self._unsaved.clear()
        except OSError as error:
            self.problem = f"Your progress can't be saved just now: {error}"

    def _names(self) -> Iterator[Path]:
        yield self._path
        for number in count(2):
            yield self._path.with_name(f"{self._path.stem}-{number}{self._path.suffix}")

    def _open(self) -> tuple[Path, Progress]:
        """The first file that reads. A damaged one stays as it is, and the next name is used."""
        damage, self.problem = "", ""
        for path in self._names():
            if not files.exists(path):
                progress = Progress()
                if not damage and files.exists(path.with_stem(f"{path.stem}-2")):
                    continue  # The damaged file was deleted, and its stand-in lives on.
                break
            try:
                progress = from_json(files.read_text(path))
                break
            except (OSError, ValueError) as error:
                damage = damage or f"Your progress file {path} can't be read. {error}"
        if damage:
            self.problem = f"{damage} It is kept as it is, and new progress goes in {path.name}."
        for change in self._unsaved:
            change(progress)
        return path, progress
