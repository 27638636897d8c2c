"""An assignment as it is being put together."""

from __future__ import annotations

from typing import Any, NamedTuple

from kings_widgets.classroom import lesson_draft, recipes
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.handin import MAX_PARTS
from kings_widgets.classroom.lesson_draft import LessonDraft
from kings_widgets.classroom.shelf import Draft, Shelf
from kings_widgets.classroom.sources import by_rules
from kings_widgets.core.game import GAMES, game_named
from kings_widgets.core.options import Rules
from kings_widgets.course.catalog import course, find_lesson
from kings_widgets.course.following import game_taught
from kings_widgets.course.puzzle import kinds, puzzle_named
from kings_widgets.words import count

KIND = "assignment"


class Outline(NamedTuple):
    title: str
    note: str
    game: str


def rules_in(draft: Draft) -> dict[str, Rules]:
    return {key: game.options._read(draft.facts.get(f"rules.{key}")) for key, game in GAMES.items()}


def put_rules(draft: Draft, key: str, rules: Rules) -> None:
    draft.put(**{f"rules.{key}": rules.to_dict() or None})


class AssignmentDraft(Draft):
    """Its parts are as a link describes them, or ``{"own": id}`` for a lesson on the shelf.

    A deal whose rules are null follows the assignment's.
    """

    def __init__(self, shelf: Shelf, name: str = "") -> None:
        super().__init__(shelf.find(KIND, name) if name else shelf.new(KIND))
        self._shelf = shelf

    @classmethod
    def blank(cls, shelf: Shelf) -> AssignmentDraft:
        draft = cls(shelf)
        draft.put(title=f"Homework {len(shelf.sheets(KIND)) + 1}")
        for key, rules in rules_in(shelf.settings).items():
            put_rules(draft, key, rules)
        return draft

    @classmethod
    def copy_of(cls, shelf: Shelf, given: Assignment) -> AssignmentDraft:
        pairs, draft = zip(given._parts, given._sources, strict=True), cls(shelf)
        parts = [recipes.describe(part, source, given._rules) for part, source in pairs]
        draft.put(title=given.title, parts=parts, hints=given.hints, undo=given.undo)
        for key, rules in given._rules.items():
            put_rules(draft, key, rules)
        return draft

    @property
    def parts(self) -> list[Any]:
        return list(self.facts.get("parts", ()))

    def allows(self, aid: str) -> bool:
        return bool(self.facts.get(aid, True))

    def add(self, part: object) -> None:
        if len(self.parts) >= MAX_PARTS:
            raise ValueError(f"An assignment has up to {MAX_PARTS} lessons, puzzles and deals.")
        if self.outline(part)[::2] in (self.outline(p)[::2] for p in self.parts if type(p) is list):
            raise ValueError("That deal is in the assignment already. Choose another number.")
        self.put(parts=[*self.parts, part])

    def _own(self, name: str) -> LessonDraft:
        return LessonDraft(self._shelf.find(lesson_draft.KIND, name))

    def outline(self, part: Any) -> Outline:
        """Without the cost of building it."""
        match part:
            case {"own": name}:
                own = self._own(name)
                steps = count(len(own.keys), "step")
                return Outline(own.title, f"Your lesson, {steps}", own.game.key)
            case {"lesson": table}:
                steps = count(len(table["step"]), "step")
                return Outline(table["title"], f"{steps}, by its own rules", table["game"])
            case [key, number, players, opponents, _]:
                deal = game_named(key).deal(number, players)
                title = deal._heading() + f", {players} players" * (players > 1)
                return Outline(title, "A whole game" + f", {opponents} bots" * (players > 1), key)
        if part in course():
            lesson = find_lesson(part)
            return Outline(lesson.title, count(len(lesson.steps), "step"), game_taught(lesson).key)
        puzzle = puzzle_named(part)
        note = f"{kinds()[puzzle.kind].title}, level {puzzle.level}"
        return Outline(f"Puzzle {puzzle.name}", note, puzzle.position._key)

    @property
    def games(self) -> list[str]:
        used = {self.outline(part).game for part in self.parts}
        return [key for key in GAMES if key in used]

    def _source(self, part: Any, rules: dict[str, Rules]) -> tuple[str, str]:
        match part:
            case {"own": name}:
                lesson = self._own(name).lesson()
                return lesson.name, by_rules(lesson.name, lesson._source, rules)
            case [key, *deal, None]:
                part = [key, *deal, rules[key].to_dict()]
        return recipes.source_of(part, rules)

    def assignment(self) -> Assignment:
        if not self.parts:
            raise ValueError("Choose at least one lesson, puzzle or deal first.")
        made, rules = Assignment.__new__(Assignment), rules_in(self)
        made._rules = rules = {key: rules[key]._in_play() for key in self.games}
        sources = [self._source(part, rules) for part in self.parts]
        made._fill(self.title, sources, self.allows("hints"), self.allows("undo"))
        return made


def own_assignments(shelf: Shelf) -> list[AssignmentDraft]:
    drafts = (AssignmentDraft(shelf, sheet.label["id"]) for sheet in shelf.sheets(KIND))
    return [draft for draft in drafts if not draft.is_removed]
