"""Fresh questions on the rules that this learner gets wrong, and the questions that they missed."""

from __future__ import annotations

import random
from collections import Counter

from kings_widgets.app.activity import Activity
from kings_widgets.app.board import Board, Commands
from kings_widgets.app.controls import button, row
from kings_widgets.app.exercise import Exercise
from kings_widgets.app.frame import Blocks, Screen
from kings_widgets.core.game import GAMES, game_named, rule_name
from kings_widgets.course.attempt import Attempt
from kings_widgets.course.drills import drill
from kings_widgets.course.family import chosen_rules
from kings_widgets.course.lesson import step_picture
from kings_widgets.course.progress import Owed, Progress
from kings_widgets.course.record import Record, SheetLabel
from kings_widgets.course.tasks import task_of
from kings_widgets.markup import tag

OTHER_SIDE = 0.35  # The share of look-alikes, without which the answer would always be the same.


class Practice(Activity):
    def __init__(self, record: Record, game: str | None = None, seed: int | None = None) -> None:
        self._games = list(GAMES.values()) if game is None else [game_named(game)]
        drilled = [f"{g.key}/{r}" for g in self._games if g.drills for r in g.rules]
        if not drilled:
            raise ValueError(f"There are no practice questions on {game!r}.")
        self._chance = random.Random(seed)
        self._cover = drill(drilled[-1], random.Random(0))
        self.board, self._progress = Board(record), Progress(record)
        self.exercise = Exercise(self.board)
        self.next()

    def _read_rules(self) -> None:
        """At each question, since the family's answers may have changed in another window."""
        self._chosen = {game.key: chosen_rules(self.board.record, game) for game in self._games}
        # By rule, whether it is too plain to ask about unless it was broken.
        self._rules = {
            f"{each.key}/{rule}": rule in each.drills.self_evident
            for each in self._games
            if each.drills
            for rule in each.rules
            if self._chosen[each.key]._has(rule)
        }

    def _owed(self) -> Owed:
        rules, questions = self._progress.owed()
        keys = [game.key for game in self._games]
        return Owed(
            Counter({side: number for side, number in rules.items() if side[0] in self._rules}),
            [(lesson, i) for lesson, i in questions if lesson.steps[i].position._key in keys],
        )

    def next(self) -> None:
        """Another question: on what needs practice, or on any rule if nothing does."""
        record, chance = self.board.record, self._chance
        self._progress.load()
        self._read_rules()
        sides, questions = self._owed()
        if questions and chance.randrange(len(questions) + sides.total()) < len(questions):
            lesson, index = chance.choice(questions)
            step, label = (
                lesson.steps[index],
                SheetLabel(lesson=lesson.name, step=lesson._ids[index]),
            )
            self.rule = next((f"{step.position._key}/{rule}" for rule in step.teaches), "")
        else:
            sides = sides or Counter((r, False) for r, plain in self._rules.items() if not plain)
            self.rule, is_legal = chance.choices(list(sides), list(sides.values()))[0]
            is_legal ^= chance.random() < OTHER_SIDE
            step, label = (
                drill(self.rule, chance, is_legal, self._chosen[self.rule.partition("/")[0]]),
                SheetLabel(drill=self.rule, legal=is_legal),
            )
        sheet = record.next_in("practice").sheet(label | {"task": task_of(step)})
        self.exercise.open(step, Attempt(sheet, step.position), afresh=True)

    def commands(self) -> Commands:
        return self.exercise.commands() | {"next": lambda _: self.next()}

    def text(self) -> str:
        step = self._cover
        return f"Practice, with questions like: {step.text}\n\n{step.position.view()!r}"

    def picture(self) -> str:
        return step_picture(self._cover)

    def screen(self, narrow: bool = False) -> Screen:
        sides, questions = self._owed()
        owed, is_mixed = Counter(rule for rule, _ in sides.elements()), len(self._games) > 1
        lines = [f"{rule_name(rule, is_mixed)}: {number} to go" for rule, number in owed.items()]
        lines += [f"“{lesson.steps[index].title}”: once more" for lesson, index in questions]
        heading = "Left to practice:" if lines else "No rule needs practice, so here is a mix."
        above: Blocks = {"lesson": tag("p.kw-eyebrow", f"Practice: {self.board.position._title}")}
        onward = button("Next question", "next", primary=True, key="n")
        screen = self.exercise.screen(narrow, onward, above, {})
        screen.below = {
            "onward": row(button("Skip", "next")),
            "list": [tag("p", heading), *(tag("p.kw-small", line) for line in lines)],
        }
        return screen
