"""The class report: many hand-ins, gathered, told apart and summed up."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kings_widgets import files
from kings_widgets.classroom import report_page
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.grading import Result, hand_ins_in, is_pasted, results_of
from kings_widgets.classroom.handin import HandIn, PartEntry, clean_text
from kings_widgets.classroom.upgrading import upgraded
from kings_widgets.course.lesson import Lesson

MAX_HAND_INS = 2000
MAX_PASTE = 20_000_000
CSV_NAME, HTML_NAME = "class-report.csv", "class-report.html"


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


def _texts(source: files.FilePath) -> Iterator[tuple[str, str | ValueError]]:
    if is_pasted(source):
        if len(str(source)) > MAX_PASTE:
            raise ValueError(f"The pasted text is over the limit of {MAX_PASTE:,} characters.")
        yield "pasted text", str(source)
        return
    root = Path(source)
    if not root.exists():
        raise FileNotFoundError(
            f"There is no folder or file called {source}, and it is not a code."
        )
    for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
        name = path.relative_to(root) if root.is_dir() else Path(path.name)
        is_hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
        if path.is_file() and not is_hidden and path.name not in (CSV_NAME, HTML_NAME):
            try:
                yield name.as_posix(), files.read_text(path)
            except (OSError, ValueError) as error:
                yield name.as_posix(), ValueError(str(error))


def _gather(
    sources: Sequence[files.FilePath], problems: list[Problem], lessons: Sequence[Lesson]
) -> list[tuple[str, HandIn, Result]]:
    found: list[tuple[str, str | ValueError]] = []
    for name, text in (pair for source in sources for pair in _texts(source)):
        entries = [text] if isinstance(text, ValueError) else hand_ins_in(text)
        for number, entry in enumerate(entries, start=1):
            found.append((f"{name}, code {number}" if len(entries) > 1 else name, entry))
        if len(found) > MAX_HAND_INS:
            raise ValueError(f"A report takes up to {MAX_HAND_INS:,} hand-ins, and there are more.")
    readable = []
    for name, entry in found:
        name = clean_text(name, 200)
        try:
            if isinstance(entry, ValueError):
                raise entry
            work = upgraded(HandIn.from_json(entry), lessons)
            readable.append((name, work, results_of(work)))
        except ValueError as error:
            problems.append(Problem(name, clean_text(str(error), 400)))
    return readable


def _outline(work: HandIn) -> tuple[object, ...]:
    return work.title, work.hints, work.undo, *(part.fingerprint for part in work.parts)


def _reference(assignment: Assignment | None, works: list[HandIn]) -> HandIn:
    """What was set: the teacher's word for it, or else what most hand-ins agree on."""
    if assignment:
        parts = [PartEntry.of(part) for part in assignment._parts]
        return HandIn(assignment.title, assignment.hints, assignment.undo, parts)
    titles, outlines = Counter(w.title for w in works), Counter(map(_outline, works))
    blank = HandIn("No hand-ins", True, True, [])
    return max(works, key=lambda w: (titles[w.title], outlines[_outline(w)]), default=blank)


def _differences(work: HandIn, reference: HandIn) -> list[str]:
    own = {part.name: part for part in work.parts}
    notes = [
        f"Worked on a different version of “{part.title}”."
        for part in reference.parts
        if not own.get(part.name, part).covers(part)
    ]
    if (work.hints, work.undo) != (reference.hints, reference.undo):
        notes.append("Had different settings for hints or undo.")
    return notes


def report(
    hand_ins: files.FilePath | Sequence[files.FilePath],
    assignment: Assignment | files.FilePath | None = None,
) -> ClassReport:
    """A report from a folder, a file, pasted codes, or a list of those."""
    if assignment is not None and not isinstance(assignment, Assignment):
        assignment = Assignment.load(assignment)
    problems: list[Problem] = []
    sources: list[files.FilePath] = []
    sources += hand_ins if isinstance(hand_ins, list | tuple) else [hand_ins]  # type: ignore[list-item]
    found = _gather(sources, problems, assignment._parts if assignment else ())
    reference = _reference(assignment, [work for _, work, _ in found])
    copies: dict[tuple[str, str], list[tuple[HandIn, Result]]] = {}
    for source, work, result in found:
        if work.title == reference.title:
            copies.setdefault((work.name.casefold(), work.id), []).append((work, result))
        else:
            problems.append(Problem(source, f"It is for another assignment, “{work.title}”."))
    made = ClassReport(reference.title, {p.name: p.title for p in reference.parts}, {}, problems)
    names, ids = Counter(name for name, _ in copies), Counter(key for _, key in copies)
    numbered: Counter[str] = Counter()
    for (folded, key), versions in sorted(copies.items(), key=lambda item: item[0]):
        work, result = max(versions, key=lambda version: version[0].size)
        notes = work.notes + _differences(work, reference)
        if len(versions) > 1:
            notes.append(f"Handed in {len(versions)} times; the fullest is shown.")
        if names[folded] > 1:
            notes.append("Another hand-in has this name, but is separate work.")
        if ids[key] > 1:
            notes.append("The same work was also handed in under another name.")
        name = base = work.name or "(no name)"
        needs_number = names[folded] > 1
        while needs_number or name in made.students:
            numbered[folded] += 1
            name, needs_number = f"{base} ({numbered[folded]})", False
        made.students[name] = Student(result, tuple(notes))
    return made
