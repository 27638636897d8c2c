"""What the class report says, for the page and for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kings_widgets.classroom.evidence import Tally
from kings_widgets.classroom.needs import Need
from kings_widgets.words import count, listed

if TYPE_CHECKING:
    from kings_widgets.classroom.class_report import ClassReport

SHORT_LIST = 4
_WHAT_HAPPENED = {
    "rule": "{some} of {students} got this rule wrong.",
    "question": "{some} of {students} who answered did not get it right at first.",
    "step": "{some} of {students} who tried it came to a dead end, or pressed Show me.",
    "habit": "{some} of {students} who had the chance often missed this habit.",
}


def what_happened(need: Need) -> str:
    words = _WHAT_HAPPENED[need.kind]
    return words.format(some=len(need.students), students=count(need._of, "student"))


def how_often(need: Need, name: str) -> str:
    """What follows a student's name in a need."""
    times = need.students[name]
    if need.kind == "habit":
        return f" ({out_of(Tally(times, need._chances[name]))})"
    return f" ({times} times)" * (times > 1)


def out_of(tally: Tally) -> str:
    return f"{tally.times} of {tally.chances}"


def headline(report: ClassReport) -> str:
    finished = sum(map(report.has_finished, report.students))
    said = [f"{count(len(report.students), 'student')} handed in, and {finished} finished."]
    if missing := len(report.missing):
        said.append(f"{missing} {'has' if missing == 1 else 'have'} not handed in.")
    if (answers := report.first_answers).chances:
        said.append(f"First answers right: {out_of(answers)}.")
    if report.problems:
        said.append(f"{len(report.problems)} left out.")
    return " ".join(said)


def plain_text(report: ClassReport) -> str:
    lines = [report.title, headline(report)]
    lines += [
        f"Teach again: {need.title} ({count(len(need.students), 'student')})"
        + f", lesson {need.lesson}" * bool(need.lesson)
        + f". For {listed(need.students)}."
        for need in report.needs[:SHORT_LIST]
    ]
    for name, (result, notes) in report.students.items():
        done = sum(key in result.parts and result.parts[key].finished for key in report.parts)
        facts = [f"{done} of {len(report.parts)} parts", count(result.wrong.total(), "wrong move")]
        if (answers := result.first_answers).chances:
            facts.append(f"{out_of(answers)} first answers right")
        lines.append(" ".join([f"{name}: {', '.join(facts)}.", *notes]))
    lines += [f"Not handed in: {listed(report.missing)}."] * bool(report.missing)
    return "\n".join(lines + [f"Left out, {source}: {why}" for source, why in report.problems])
