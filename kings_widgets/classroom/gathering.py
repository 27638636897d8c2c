"""Many hand-ins, gathered and told apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from kings_widgets import files
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.class_report import ClassReport, Problem, Student
from kings_widgets.classroom.grading import Result, results_of
from kings_widgets.classroom.handin import HandIn, PartEntry, clean_text
from kings_widgets.classroom.reading import hand_ins_in, is_pasted
from kings_widgets.classroom.upgrading import upgraded
from kings_widgets.course.lesson import Lesson

MAX_HAND_INS = 2000
MAX_PASTE = 20_000_000
CSV_NAME, HTML_NAME, XLSX_NAME = (f"class-report.{kind}" for kind in ("csv", "html", "xlsx"))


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
        if path.is_file() and not is_hidden and path.name not in (CSV_NAME, HTML_NAME, XLSX_NAME):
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
    made._assignment = assignment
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


def gather(
    sources: Sequence[tuple[str, bytes]],
    assignment: Assignment | None = None,
    roster: tuple[str, bytes] | None = None,
) -> Generator[float, None, ClassReport]:
    """A report from (file name, content) pairs. It yields the share that is done."""
    yield 0.0
    made = report([data.decode(errors="replace") + "\n" for _, data in sources], assignment)
    listed = roster[1].decode(errors="replace").splitlines() if roster else []
    made.missing = [name for name in listed if name and name not in made.students]
    return made
