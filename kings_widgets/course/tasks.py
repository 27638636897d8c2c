"""A task: what decides a step's result, and the sheets that hold the work on it."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from kings_widgets.core.protocol import Position
from kings_widgets.course.lesson import Lesson, Step
from kings_widgets.course.record import Sheet, SheetLabel, Volume, digest

Task = dict[str, Any]


def task_of(step: Step) -> Task:
    """Its wording is left out, so a mended typo changes nothing. Saved work depends on its form."""
    position = step.position
    task: Task = {"game": position._key}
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


def task_digest(value: object) -> str:
    return digest(value, 8)


def game_sheet(start: Position, volume: Volume | None = None) -> Sheet:
    """For a game with no goal. The same deal may be played again, so each gets its own."""
    task = {"game": start._key, "position": start.to_dict(), "deal": start.deal_number}
    label = {"task": task, "id": secrets.token_hex(4)}
    return volume.sheet(label) if volume else Sheet(label)


def pair_up(lesson: Lesson, earlier: Sequence[tuple[str, str]]) -> dict[int, int]:
    """Which of some earlier steps, each an id and a task's digest, each of a lesson's steps is.

    The task must be the same. So must the id, unless it is missing or was mended, or the task
    has a position: two different questions can have the same task.
    """
    tasks = [task_of(step) for step in lesson.steps]
    digests, pairs = list(map(task_digest, tasks)), dict[int, int]()

    def is_renamed(name: str, index: int) -> bool:
        is_unique = "goal" in tasks[index] or "judge" in tasks[index]
        return is_unique or not name or SequenceMatcher(a=name, b=lesson._ids[index]).ratio() > 0.8

    for is_same in (lambda name, index: lesson._step_called(name) == index, is_renamed):
        for index, wanted in enumerate(digests):
            for number, (name, found) in enumerate(earlier):
                is_free = index not in pairs and number not in pairs.values()
                if found == wanted and is_free and is_same(name, index):
                    pairs[index] = number
    return pairs


def sheets_for(lesson: Lesson, volume: Volume, owner: SheetLabel) -> list[Sheet]:
    """A sheet for each step: the one that was used before, or a blank one."""
    owner = owner | {"lesson": lesson.name}
    used = [sheet for sheet in volume.sheets if owner.items() <= sheet.label.items()]
    pairs = pair_up(lesson, [(s.label["step"], task_digest(s.label["task"])) for s in used])
    return [
        used[pairs[index]]
        if index in pairs
        else volume.sheet(owner | {"step": name, "task": task_of(step)})
        for index, (name, step) in enumerate(zip(lesson._ids, lesson.steps, strict=True))
    ]
