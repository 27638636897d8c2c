"""Works out what happened in a step by playing its events again. No result is ever stored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kings_widgets.cards import whole_number
from kings_widgets.core.game import game_named, position_from
from kings_widgets.core.moves import IllegalMove
from kings_widgets.core.protocol import Position
from kings_widgets.course import judge
from kings_widgets.course.fields import Fields, located
from kings_widgets.course.goals import Goal
from kings_widgets.course.lesson import Step
from kings_widgets.games.corner.notation import PASS
from kings_widgets.table.history import History

# Any other event is a move, the student's or a bot's.
REFUSED, ANSWER, GO = "!", "#", "<"  # Each is followed by a move or a number.
HINT, RETRY, READ = "?", "@", "."
DEMONSTRATION, SHOWN = "*", "+"  # "Show me": the whole solution; or one move or the answer.


@dataclass
class Attempt:
    """``first_game`` is a whole game as it stood when it first ended."""

    history: History
    is_whole_game: bool
    is_done: bool = False
    first_game: History | None = None
    wrong: Counter[str] = field(default_factory=Counter)
    hints: int = 0
    undos: int = 0
    shown: int = 0


def _start(fields: Fields) -> Position:
    game = fields.text("game")
    if "position" in fields:
        return position_from(game, fields.table["position"])
    kind = game_named(game)
    return kind.deal(fields.get("deal", 0), fields.get("players", kind.seats[0]))


def _number(text: str, most: int) -> int:
    return whole_number(int(text) if text.isdecimal() and len(text) < 9 else text, "It", 0, most)


def _rule_broken(position: Position, move: str) -> str | None:
    try:
        position.play(move)
    except IllegalMove as refusal:
        return f"{position._key}/{refusal.rule}"
    return None


class _Replay:
    def __init__(self, task: dict[str, Any]) -> None:
        known = ["game", "position", "deal", "players", "goal", "right", "judge", "tempts"]
        self.fields = fields = Fields(task, [*known, "opponents", "whole"])
        start = _start(fields)
        goal = Goal.read(task["goal"], start._key) if "goal" in fields else None
        self.step = Step("", "", start, goal)
        self.attempt = Attempt(History(start), fields.get("whole", False))
        self.is_demonstration = self.has_answered = False

    def apply(self, event: str) -> None:
        attempt, mark, rest = self.attempt, event[0], event[1:]
        if event == HINT:
            attempt.hints += 1
        elif event == READ:
            attempt.is_done |= "goal" not in self.fields and "right" not in self.fields
        elif event == SHOWN:
            attempt.shown += 1
        elif event in (RETRY, DEMONSTRATION):
            self.is_demonstration = event == DEMONSTRATION
            attempt.shown += self.is_demonstration
            attempt.undos += attempt.is_whole_game
            attempt.history = History(self.step.position)
        elif mark == GO:
            cursor = _number(rest, len(attempt.history.moves))
            attempt.undos += cursor < attempt.history.cursor
            attempt.history.cursor, self.is_demonstration = cursor, False
        elif mark == ANSWER:
            self._answer(_number(rest, 999))
        elif mark == REFUSED:
            rule = _rule_broken(attempt.history.position, rest)
            if rule is None:
                raise ValueError("It is listed as refused, but it is legal.")
            if not self.fields.get("tempts", False):
                attempt.wrong[rule] += 1
        else:
            self._move(event)

    def _answer(self, index: int) -> None:
        if index in self.fields.get("right", list[int]()):
            self.attempt.is_done = True
        elif "judge" in self.fields:
            rule = _rule_broken(self.step.position, self.fields.text("judge"))
            if rule and not self.has_answered:
                self.attempt.wrong[rule] += 1
        self.has_answered = True

    def _move(self, move: str) -> None:
        attempt, history = self.attempt, self.attempt.history
        is_own = history.position.turn == 0
        history.push(move)
        if self.step.goal is None or self.is_demonstration or attempt.is_done:
            return
        if attempt.is_whole_game:
            if history.position.is_over:
                attempt.is_done, attempt.first_game = True, history.copy()
        elif is_own:
            turns_before = history.turns_ended() - (history.moves[-1] == PASS)
            attempt.is_done = judge.is_reached(self.step, history.position, turns_before)


def replay(task: dict[str, Any], events: Iterable[str]) -> Attempt:
    with located("task"):
        machine = _Replay(task)
    for number, event in enumerate(events, start=1):
        try:
            machine.apply(event)
        except ValueError as error:
            raise ValueError(f"event {number}, {event!r:.30}: {error}") from None
    return machine.attempt
