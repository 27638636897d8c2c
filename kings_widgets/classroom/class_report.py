"""The class report: what each student did, summed up."""

from __future__ import annotations

import csv
import io
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kings_widgets import files
from kings_widgets.classroom import report_page
from kings_widgets.classroom.grading import Result


class Problem(NamedTuple):
    source: str
    reason: str


class Student(NamedTuple):
    result: Result
    notes: tuple[str, ...]


@dataclass(repr=False)
class ClassReport:
    """``students`` goes by name, numbered where names repeat. ``problems`` were left out."""

    title: str
    parts: dict[str, str]
    students: dict[str, Student] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # On the class list, with no hand-in.

    @property
    def mix_ups(self) -> list[tuple[str, int]]:
        """Each broken rule and how many students broke it, the most widespread first."""
        wrong = [student.result.wrong for student in self.students.values()]
        times: Counter[str] = sum(wrong, Counter())
        spread = {rule: sum(rule in each for each in wrong) for rule in times}
        return sorted(spread.items(), key=lambda pair: (-pair[1], -times[pair[0]], pair[0]))

    def to_csv(self, path: files.FilePath) -> None:
        rules = [rule for rule, _ in self.mix_ups]
        headings = [f"{title}: {what}" for title in self.parts.values() for what in _PART_COLUMNS]
        rows: list[list[object]] = [
            ["student", "finished", *headings, "hints", "undos", "show me", *rules, "notes"]
        ]
        for name, (result, notes) in self.students.items():
            row: list[object] = [name, "yes" if self.has_finished(name) else "no"]
            for part in map(result.parts.get, self.parts):
                row += [part.steps_done, part.steps, part.outcome] if part else ["", "", ""]
            row += [result.hints, result.undos, result.shown, *(result.wrong[r] for r in rules)]
            rows.append([*row, " ".join(notes)])
        rows += [
            [source, *[""] * (len(rows[0]) - 2), f"Left out: {why}"]
            for source, why in self.problems
        ]
        text = io.StringIO()
        csv.writer(text).writerows([_no_formula(cell) for cell in row] for row in rows)
        # The byte-order mark makes Excel read names in any script correctly.
        files.write_text(path, "\ufeff" + text.getvalue())

    def to_html(self, path: files.FilePath, course: str = "tutorials") -> None:
        """One page that needs nothing else. ``course`` is where its lesson links lead."""
        files.write_text(path, report_page.page(self, course))

    def has_finished(self, name: str) -> bool:
        parts = self.students[name].result.parts
        return all(key in parts and parts[key].finished for key in self.parts)

    def _repr_html_(self) -> str:
        return report_page.fragment(self, "../tutorials")

    def __repr__(self) -> str:
        return report_page.plain_text(self)


_PART_COLUMNS = ("steps done", "steps", "game")


def _no_formula(cell: object) -> object:
    is_risky = isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@＝＋－＠")
    return f"'{cell}" if is_risky else cell
