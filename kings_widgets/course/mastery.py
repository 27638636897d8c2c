"""Which rules a learner has mastered, and which need practice."""

from __future__ import annotations

from typing import NamedTuple

from kings_widgets.course.catalog import lessons
from kings_widgets.course.progress import Progress

# Every rule of each game, in a few words.
RULE_NAMES = {
    "corner/game-over": "An empty hand ends the game",
    "corner/stock-empty": "No stock, no draw",
    "corner/draw-once": "One draw a turn",
    "corner/draw-first": "Draw first",
    "corner/must-play": "With no stock, play if you can",
    "corner/empty-pile": "An empty place can't move",
    "corner/corner-stays": "Corner piles stay",
    "corner/whole-pile": "Piles move whole",
    "corner/not-in-hand": "Play your own cards",
    "corner/kings-only": "Only kings start corners",
    "corner/gap-from-hand": "Gaps fill from the hand",
    "corner/ace-low": "Nothing on an ace",
    "corner/one-lower": "Build one lower",
    "corner/alternate-colors": "Red and black take turns",
    "way/game-over": "No move left ends the game",
    "way/stock-aces-only": "Only stock aces go aside",
    "way/ace-choice": "A turned ace comes first",
    "way/stock-empty": "No stock, no draw",
    "way/redeal-once": "One redeal a game",
    "way/redeal-early": "The redeal waits for the stock",
    "way/redeal-needs-aces": "The redeal needs aces",
    "way/kings-stay": "Kings stay",
    "way/draw-first": "Draw to start the waste",
    "way/no-wrap": "Queens and aces never meet",
    "way/one-apart": "One higher or one lower",
    "way/alternate-colors": "Red and black take turns",
}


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
    for rule, name in RULE_NAMES.items():
        if rule.startswith(f"{game}/"):
            group = result.mastered if rule in taught else result.not_met
            (result.to_practice if progress.owed.get(rule) else group).append(name)
    return result
