"""The class report as HTML and as text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from kings_widgets.classroom.grading import PartResult
from kings_widgets.core.game import GAMES, rule_name
from kings_widgets.course.catalog import lesson_that_teaches
from kings_widgets.markup import Html, document, join, tag
from kings_widgets.words import count

if TYPE_CHECKING:
    from kings_widgets.classroom.class_report import ClassReport

TO_TEACH_AGAIN = 3
# Cells carry their own styles, because a notebook that isn't trusted drops style sheets.
_CELL = "padding:4px 10px;border:1px solid #8886;max-width:16em;"
_DONE, _STARTED = "background:#cfebd5;color:#14361f;", "background:#fdf0c8;color:#453605;"
_HEAT = (
    "",
    "background:#fde3cf;color:#000;",
    "background:#f8b183;color:#000;",
    "background:#b5401b;color:#fff;",
)
_PAGE_STYLE = (
    "body{font:15px/1.4 system-ui,sans-serif;margin:2em;color:#20261f;print-color-adjust:exact}"
)


def _cell(text: object, style: str = "") -> Html:
    return tag("td", str(text), style=f"{_CELL}text-align:center;{style}")


def _table(headings: Sequence[str], rows: Iterable[tuple[str, Iterable[Html]]]) -> Html:
    head = (
        tag("th", tag("bdi", text), scope="col", style=f"{_CELL}text-align:center")
        for text in headings
    )
    body = (
        tag("tr", tag("th", tag("bdi", name), scope="row", style=f"{_CELL}text-align:left"), *cells)
        for name, cells in rows
    )
    table = tag(
        "table",
        tag("thead", tag("tr", *head)),
        tag("tbody", *body),
        style="border-collapse:collapse;margin:0;font-size:13px;table-layout:auto",
    )
    return tag("div", table, style="overflow-x:auto")


def _progress(part: PartResult | None) -> Html:
    if part is None:
        return _cell("not set")
    if part.finished:
        return _cell("✓ done", _DONE)
    return _cell(f"{part.steps_done} of {part.steps}", _STARTED if part.steps_done else "")


def _rule_name(rule: str, report: ClassReport) -> str:
    games = {each.partition("/")[0] for each, _ in report.mix_ups}
    return rule_name(rule, with_game=len(games) > 1)


def _headline(report: ClassReport) -> str:
    finished = sum(map(report.has_finished, report.students))
    left_out = f" {len(report.problems)} left out." if report.problems else ""
    return f"{count(len(report.students), 'student')} handed in, and {finished} finished.{left_out}"


def _teach_again(report: ClassReport, course: str) -> Html:
    items = []
    for rule, students in report.mix_ups[:TO_TEACH_AGAIN]:
        words = [f": {students} of {len(report.students)} got this rule wrong."]
        if lesson := lesson_that_teaches(rule):
            notebook = GAMES[rule.partition("/")[0]].notebooks.get(lesson.name)
            address = notebook and f"{course.rstrip('/')}/{notebook}"
            words += [" Lesson: ", tag("a", lesson.title, href=address)]
        items.append(tag("li", tag("b", _rule_name(rule, report)), *words))
    return tag("ol", *items) if items else tag("p", "Nobody made a wrong move.")


def fragment(report: ClassReport, course: str) -> Html:
    results = {name: student.result for name, student in report.students.items()}
    rules = [rule for rule, _ in report.mix_ups]
    played = [
        k
        for k in report.parts
        if any(k in r.parts and r.parts[k].outcome for r in results.values())
    ]
    sections = {"Teach again": _teach_again(report, course)}
    sections["Who finished what"] = _table(
        ["Student", *report.parts.values(), "Wrong answers", "Hints", "Undos", "Show me"],
        (
            (
                name,
                [
                    *(_progress(r.parts.get(k)) for k in report.parts),
                    *map(_cell, (r.wrong_answers, r.hints, r.undos, r.shown)),
                ],
            )
            for name, r in results.items()
        ),
    )
    if rules:
        sections["Wrong moves, by rule"] = _table(
            ["Student", *(_rule_name(rule, report) for rule in rules)],
            (
                (name, [_cell(r.wrong[rule] or "", _HEAT[min(r.wrong[rule], 3)]) for rule in rules])
                for name, r in results.items()
            ),
        )
    if played:
        sections["Shared deals, at the first finish"] = _table(
            ["Student", *(report.parts[key] for key in played)],
            ((name, [_outcome(r.parts.get(key)) for key in played]) for name, r in results.items()),
        )
    notes = [(name, " ".join(s.notes)) for name, s in report.students.items() if s.notes]
    for heading, pairs in [("Notes", notes), ("Left out", [(*p,) for p in report.problems])]:
        if pairs:
            items = (tag("li", tag("b", tag("bdi", who)), ": ", why) for who, why in pairs)
            sections[heading] = tag("ul", *items)
    body = (join(tag("h3", heading), content) for heading, content in sections.items())
    # The two classes keep MathJax from reading a name with dollar signs as a formula.
    heading = tag("h2", tag("bdi", report.title))
    return tag("div.tex2jax_ignore.mathjax_ignore", heading, tag("p", _headline(report)), *body)


def _outcome(part: PartResult | None) -> Html:
    return _cell(part.outcome or "not finished", _DONE * part.won) if part else _cell("not set")


def page(report: ClassReport, course: str) -> str:
    if urlsplit(course.strip()).scheme not in ("", "http", "https"):
        raise ValueError(
            f"course should be a web address or a relative folder, not {course!r:.60}."
        )
    return document(report.title, _PAGE_STYLE, fragment(report, course))


def plain_text(report: ClassReport) -> str:
    lines = [report.title, _headline(report)]
    lines += [
        f"Teach again: {_rule_name(rule, report)} ({count(students, 'student')})"
        + (f", lesson {lesson.name}" if (lesson := lesson_that_teaches(rule)) else "")
        for rule, students in report.mix_ups[:TO_TEACH_AGAIN]
    ]
    for name, (result, notes) in report.students.items():
        done = sum(key in result.parts and result.parts[key].finished for key in report.parts)
        wrong = count(result.wrong.total(), "wrong move")
        lines.append(" ".join([f"{name}: {done} of {len(report.parts)} parts, {wrong}.", *notes]))
    return "\n".join(lines + [f"Left out, {source}: {why}" for source, why in report.problems])
