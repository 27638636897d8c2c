"""The coach at the table: hints in three presses, a turn's plan, the tutor and the review."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import traitlets

from kings_widgets.coach.hinting import HINT_LEVELS, hint_level, hints
from kings_widgets.core.advice import Hint
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import View
from kings_widgets.games.corner.notation import PASS
from kings_widgets.markup import Html, tag
from kings_widgets.picture.scene import Scene
from kings_widgets.table import controls
from kings_widgets.table.board import Blocks, Board, number_in
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.history import History
from kings_widgets.table.page import Command

# The tutor and the review load when they are first used, so that the first table comes sooner.
if TYPE_CHECKING:
    from kings_widgets.coach.game_review import Review

NUDGE, CARD, ARROW = 1, 2, 3


class CoachedBoard(Board):
    level = traitlets.Unicode("beginner", help="The level of hints, the tutor and the review.")
    tutor = traitlets.Bool(False, help="Ask before a costly move is made in the page.")

    def __init__(self, history: History, **traits: Any) -> None:
        hint_level(traits.get("level", "beginner"))
        self._hint: Hint | None = None
        self._presses = 0
        self._plan_step: int | None = None
        self._questioned: Move | None = None
        self._review: Review | None = None
        super().__init__(history, **traits)
        self.observe(self._coach_changed, ["level", "tutor"])

    @traitlets.validate("level")
    def _known_level(self, proposal: Any) -> str:
        return hint_level(proposal.value)

    def hint(self) -> None:
        """The first call gives a nudge, the second the card, the third the move and its reason."""
        with self._changing():
            if self.game.is_over:
                raise ValueError("The game is over, so there is no move to hint at.")
            self._require_playable()
            self._refused = None
            self._hint = hint = self._hint or self._best_hint()
            self._presses = min(self._presses + 1, ARROW)
            if self._presses == ARROW:
                plan = button("Preview the whole turn", "plan", 0)
                self._tell(
                    Notice(hint.reason, extra=row(plan) if len(self._plan()) > 1 else Html())
                )
            else:
                mark = " Look for the star." if self._presses == CARD else ""
                self._tell(Notice(hint.nudge + mark))

    def _best_hint(self) -> Hint:
        return hints(self.game, self.level)[0]

    def _forget_advice(self) -> None:
        self._hint, self._presses, self._plan_step, self._questioned = None, 0, None, None

    def _coach_changed(self, _change: object) -> None:
        with self._changing():
            self._forget_advice()
            self._tell(None)

    def _moved(self, origin: str = "") -> None:
        self._forget_advice()
        super()._moved(origin)

    def _push(self, move: str) -> None:
        super()._push(move)
        self._close_review()

    def _begin(self, history: History) -> None:
        self._close_review()
        super()._begin(history)

    # The plan.

    def _plan(self) -> list[Move]:
        """Only in Kings in the Corner, where playing a line out turns no hidden card."""
        if self._hint is None or self.game.players == 1:
            return []
        return [move for move in self._hint.line if move.target]

    def _preview(self, value: str) -> None:
        plan, step = self._plan(), number_in(value)
        if not plan or step > len(plan):
            raise ValueError("There is no such step of a plan. Ask for a hint first.")
        self._plan_step = step
        self._stamp += 1
        if step < len(plan):
            self._tell(Notice(f"{self._view()._narrate(plan[step], self._history.names)}."))
        else:
            self._tell(Notice("That is the whole plan. Close the preview, and play it yourself."))

    def _close_preview(self, _: str) -> None:
        self._plan_step = None
        self._stamp += 1
        self.hint()

    def _view(self) -> View:
        if self._plan_step is None:
            return super()._view()
        position = self.game
        for move in self._plan()[: self._plan_step]:
            position = position.play(move)
        return position.view(self.game.turn)

    # The tutor.

    def _try_move(self, move: str) -> None:
        spelled = self.game._read(move)
        is_asked = self.tutor and spelled != self._questioned and self._is_playable()
        if is_asked and spelled in self.game.legal_moves() and self._question(spelled):
            return
        super()._try_move(move)

    def _question(self, move: Move) -> bool:
        from kings_widgets.coach.judgment import find_mistake

        mistake = find_mistake(self.game, move, self.level)
        if mistake is None:
            return False
        if mistake.missed_going_out:
            words = "You can go out on this turn" + ("!" if move == PASS else ", but not that way.")
        else:
            words = (
                f"That gives up about {100 * mistake.cost.value:.0f} points of your chance to win."
            )
        self._questioned, self._refused = move, None
        answers = row(button("Give me a hint", "hint"), button("Play it anyway", "move", move))
        self._tell(Notice(f"Are you sure? {words}", extra=answers))
        return True

    # The review.

    def _start_review(self, _: str = "") -> None:
        from kings_widgets.coach.game_review import review_game

        history = self._history
        work = review_game(
            list(history.positions), list(history.moves), history.you or 0, self.level
        )
        self._start_job("Reviewing your game", work, self._open_review)

    def _open_review(self, review: Review) -> None:
        self._review = review
        self._tell(None)

    def _close_review(self, _: str = "") -> None:
        self._review = self._job = None

    def _show_mistake(self, value: str) -> None:
        index = number_in(value)
        if self._review is None or index not in self._review.mistakes:
            raise ValueError(f"The review has no mistake after {index} moves.")
        self._go(index)
        self._hint, self._presses = self._review.mistakes[index].better, ARROW

    def _try_again(self, value: str) -> None:
        self._close_review()
        self._go(number_in(value))
        self._tell(Notice("Here you are again, just before that move. Look for a better one."))

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "hint": lambda _: self.hint(),
            "level": lambda value: self.set_trait("level", value),
            "tutor": lambda value: self.set_trait("tutor", value == "true"),
            "plan": self._preview,
            "close-plan": self._close_preview,
            "review": self._start_review,
            "close-review": self._close_review,
            "mistake": self._show_mistake,
            "try-again": self._try_again,
        }

    # Drawing.

    def _is_playable(self) -> bool:
        return self._plan_step is None and super()._is_playable()

    def _why_not_playable(self) -> str:
        if self._plan_step is None:
            return super()._why_not_playable()
        return "A plan is being previewed. Close the preview to play."

    def _scene(self, narrow: bool = False) -> Scene:
        scene = super()._scene(narrow)
        if self._plan_step is not None:
            for move in self._plan()[self._plan_step :][:1]:
                scene.suggest(move)
        elif self._hint and self._presses >= CARD:
            scene.suggest(self._hint.move, with_arrow=self._presses == ARROW)
        return scene

    def _bar(self, scene: Scene) -> list[Html]:
        step, length = self._plan_step, len(self._plan())
        if step is None:
            return super()._bar(scene)
        return [
            tag(
                "p",
                f"Preview: play {step + 1} of {length}" if step < length else "Preview: the end",
            ),
            button("Back", "plan", max(step - 1, 0), enabled=step > 0),
            button(
                "Forward", "plan", step + 1, enabled=step < length, primary=step < length, key="n"
            ),
            button("Close", "close-plan", primary=step == length),
        ]

    def _hint_button(self) -> Html:
        label = ("Hint", "Which card?", "Which move?", "Hint")[self._presses]
        return button(label, "hint", enabled=self._is_playable() and not self.game.is_over, key="h")

    def _coach_row(self) -> Html:
        levels = {level: level.title() for level in HINT_LEVELS}
        return row(
            self._hint_button(),
            controls.select("Coach", "level", levels, self.level),
            controls.checkbox("Tutor", "tutor", self.tutor),
        )

    def _review_buttons(self) -> list[Html]:
        history = self._history
        is_offered = history.you is not None and history.moves and self._review is None
        return [button("Review", "review")] if is_offered else []

    def _panels(self) -> tuple[Blocks, Blocks]:
        if self._review is None:
            return super()._panels()
        from kings_widgets.table import review_panel

        return review_panel.blocks(self._review, self._history.cursor)
