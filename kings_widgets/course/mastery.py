"""Which rules a learner has mastered, and which need practice."""

from __future__ import annotations

from typing import NamedTuple

from kings_widgets.core.game import rule_names
from kings_widgets.course.catalog import lessons
from kings_widgets.course.progress import Progress


class Mastery(NamedTuple):
    """A rule is mastered once a step that teaches it is done, and no practice is owed on it."""

    mastered: list[str]
    to_practice: list[str]
    not_met: list[str]
    lessons_done: list[str]
    lessons_left: list[str]


def mastery(progress: Progress, game: str) -> Mastery:
    result, taught = Mastery([], [], [], [], []), set[str]()
    for lesson in lessons():
        if lesson.name.startswith(f"{game}/"):
            done = set(progress.steps.get(lesson.name, ()))
            is_done = done >= set(lesson.step_keys)
            (result.lessons_done if is_done else result.lessons_left).append(
                lesson.title.partition(": ")[2]
            )
            for key, step in zip(lesson.step_keys, lesson.steps, strict=True):
                taught |= {f"{game}/{rule}" for rule in step.teaches if key in done}
    for rule, name in rule_names().items():
        if rule.startswith(f"{game}/"):
            group = result.mastered if rule in taught else result.not_met
            (result.to_practice if progress.owed.get(rule) else group).append(name)
    return result
