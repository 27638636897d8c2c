"""``Practice``: fresh questions on the rules that this learner gets wrong."""

from __future__ import annotations

import random
from functools import partial
from typing import Any

from kings_widgets.core.game import game_named, rule_names
from kings_widgets.course.drills import drill
from kings_widgets.course.lesson import step_picture
from kings_widgets.course.progress import Progress
from kings_widgets.markup import Html, tag
from kings_widgets.table.board import Blocks
from kings_widgets.table.controls import button, row
from kings_widgets.table.page import Command
from kings_widgets.table.step_board import StepBoard

LEGAL_SHARE = 0.35  # Some moves are legal, or the answer would always be "no".
# Too plain to ask about, unless the learner has broken them.
SELF_EVIDENT = ("game-over", "empty-pile", "not-in-hand")


class Practice(StepBoard):
    """Questions on ``"corner"``, ``"way"`` or both. ``rule`` is the one being asked about."""

    def __init__(self, game: str | None = None, *, seed: int | None = None, **traits: Any) -> None:
        prefix = "" if game is None else f"{game_named(game).key}/"
        self._rules = [rule for rule in rule_names() if rule.startswith(prefix)]
        self._chance = random.Random(seed)
        self.rule = self._rules[-1]
        self._cover = drill(self.rule, random.Random(0))
        super().__init__(self._cover, **traits)
        self.next()

    def next(self) -> None:
        """Another question: on a rule that needs practice, or on any rule if none does."""
        owed = self._owed() or {r: 1 for r in self._rules if r.split("/")[1] not in SELF_EVIDENT}
        self.rule = self._chance.choices(list(owed), list(owed.values()))[0]
        self._set(drill(self.rule, self._chance, self._chance.random() < LEGAL_SHARE))

    def __repr__(self) -> str:
        # An example and not the current question: a cell's output must not depend on progress.
        return (
            f"Practice, with questions like: {self._cover.text}\n\n{self._cover.position.view()!r}"
        )

    def _picture(self) -> str:
        return step_picture(self._cover)

    def _owed(self) -> dict[str, int]:
        owed = self._progress.read().owed
        return {rule: owed[rule] for rule in self._rules if owed.get(rule)}

    def _solved(self, words: str) -> None:
        super()._solved(words)
        if len(self._answers) == 1 and self._refused:
            self._record(partial(Progress.practice_rule, rule=self.rule))

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {"next": lambda _: self.next()}

    def _onward_button(self) -> Html:
        return button("Next question", "next", primary=True, key="n")

    def _panel(self) -> tuple[Blocks, Blocks]:
        owed = self._owed()
        heading = "Your rules to practice:" if owed else "No rule needs practice, so here is a mix."
        rules = [tag("p.kw-small", f"{rule_names()[rule]}: {n} to go") for rule, n in owed.items()]
        above: Blocks = {"lesson": tag("p.kw-eyebrow", f"Practice: {self.game._title}")}
        below: Blocks = {"list": [tag("p", heading), *rules], "onward": row(button("Skip", "next"))}
        return above | self._step_blocks(), below
