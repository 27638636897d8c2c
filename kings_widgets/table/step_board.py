"""A table that sets one step at a time and judges the attempt. Lessons are built on it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from kings_widgets.cards import whole_number
from kings_widgets.coach.hinting import hints
from kings_widgets.core.advice import Hint
from kings_widgets.core.moves import IllegalMove
from kings_widgets.core.protocol import Bot
from kings_widgets.course import judge
from kings_widgets.course.lesson import Step, step_look
from kings_widgets.games.corner.notation import PASS
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.way.position import KingsWay
from kings_widgets.markup import Html, join, markdown, tag, with_cards
from kings_widgets.picture.scene import Look, Scene
from kings_widgets.table.board import Blocks, number_in, position_trait
from kings_widgets.table.coached import CoachedBoard
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.history import History
from kings_widgets.table.page import Command
from kings_widgets.words import sentence

OUT_OF_REACH = "That move is legal, but the goal is out of reach from here."
SHOWN = "That is one way to do it. Press **Retry** and play it yourself."


class StepBoard(CoachedBoard):
    game = position_trait(read_only=True)

    def __init__(self, step: Step, **traits: Any) -> None:
        self._step = step
        self._is_solved = False
        self._is_shown = False
        self._answers: list[int] = []
        self._arrow = ""
        super().__init__(History(step.position), **traits)

    def retry(self) -> None:
        """Start this step again."""
        if self._step.is_whole_game:
            self._require_undo()
        self._set(self._step)

    def show_me(self) -> None:
        """Play the solution. In a whole game, play one move."""
        step = self._step
        with self._changing():
            self._require_hints()
            if step.is_whole_game:
                if self._is_playable() and not self.game.is_over:
                    self.play(self._best_hint().move)
            elif step.goal:
                self._demonstrate()
            elif step.choices:
                self._answers.append(-1)  # So that the right answer is no longer a first try.
                right = next(choice for choice in step.choices if choice.is_right)
                self._tell(Notice(f"The answer: **{right.text}**", is_markdown=True))

    def answer(self, index: int) -> None:
        """Pick one of the step's choices, counting from 0."""
        choices = self._step.choices
        if not choices:
            raise ValueError("This step has no question to answer.")
        with self._changing():
            choice = choices[whole_number(index, "The answer", 0, len(choices) - 1)]
            self._answers.append(index)
            if self._step.judged:
                self._act_out(self._step.judged)
            if choice.is_right:
                self._solved(f"{choice.say} {self._step.success}".strip())
            else:
                if self._refused and len(self._answers) == 1:
                    self._count_wrong_move(self._refused.rule)
                self._tell(Notice(choice.say or "Not quite. Try another answer.", "bad", True))

    # What subclasses decide.

    def _onward_button(self) -> Html:
        raise NotImplementedError

    def _solved(self, words: str) -> None:
        self._is_solved = True
        self._tell(Notice(words or "Well done!", "good", is_markdown=True))

    # The attempt.

    def hint(self) -> None:
        self._require_hints()
        super().hint()

    def _allows_hints(self) -> bool:
        return True

    def _allows_undo(self) -> bool:
        return True

    def _require_hints(self) -> None:
        if not self._allows_hints():
            raise ValueError("Your teacher has turned hints off.")

    def _require_undo(self) -> None:
        if not self._allows_undo():
            raise ValueError("Your teacher has turned undo off.")

    def _set(self, step: Step, history: History | None = None) -> None:
        """Start a step, or go on with a game that was left."""
        with self._changing():
            self._step, self._answers = step, []
            self._is_solved = self._is_shown = False
            self.tutor = step.tutor
            self._begin(history or History(step.position))
            self._is_solved = history is not None and self.game.is_over

    def _demonstrate(self) -> None:
        self.retry()
        self._is_shown = True
        for number, move in enumerate(self._step.solution):
            if self.game.turn == 0:
                self._arrow = move
                self._publish(paced=number > 0)
                self._arrow = ""
            self._push(move)
            if self.game.turn != 0:
                self._publish(paced=True)
        self._tell(Notice(SHOWN, is_markdown=True))
        self._publish(paced=True)

    def _act_out(self, move: str) -> None:
        if not self._history.moves:
            try:
                self._push(move)
            except IllegalMove as refusal:
                self._refused = refusal

    def _after_move(self) -> None:
        step, position = self._step, self.game
        assert step.goal
        turns_used = 0 if step.is_whole_game else self._history.turns_ended()
        turns_before = turns_used - (self._history.moves[-1] == PASS)
        is_reached = judge.is_reached(step, position, turns_before)
        had_replies = self._bot_is_due()
        self._let_bots_play()
        if self._is_solved:
            self._tell(Notice(step.success or "Well done!", "good", is_markdown=True))
        elif is_reached or (step.is_whole_game and self.game.is_over):
            self._solved(step.success)
        else:
            words = judge.answer_to_position(step, position)
            if not words and self._is_out_of_reach(turns_used):
                words = step.stuck or OUT_OF_REACH
            if words:
                self._missed(words)
        if had_replies and self._is_stale:
            self._publish(paced=True)

    def _is_out_of_reach(self, turns_used: int) -> bool:
        return judge.is_out_of_reach(self._step, self.game, turns_used)

    def _count_wrong_move(self, rule: str) -> None:
        if not self._step.tempts:
            super()._count_wrong_move(rule)

    def _missed(self, words: str) -> None:
        self._tell(Notice(words, "bad", True, row(button("Try again", "retry", primary=True))))

    def _refuse(self, move: str, refusal: IllegalMove) -> None:
        super()._refuse(move, refusal)
        if words := judge.answer_to_refusal(self._step, self.game._read(move), refusal):
            self._tell(Notice(words, "bad", is_markdown=True))

    def _go(self, index: int | None) -> None:
        if index is not None:
            self._require_undo()
            self._is_solved = self._is_shown = False
        super()._go(index)

    def _best_hint(self) -> Hint:
        """Toward the step's goal, which is not always what the coach would play."""
        step, ranked = self._step, hints(self.game, self.level)
        if self._is_solved or (step.is_whole_game):
            return ranked[0]
        way = judge.way_to_goal(step, self.game, self._history.turns_ended())
        if not way:
            raise ValueError("I see no way to the goal from here. Press Undo or Retry.")
        move = way[0]
        if move == ranked[0].move:
            return replace(ranked[0], line=())
        words = self._view()._narrate(move, self._history.names).removeprefix("You ")
        nudge = "There is a card to move." if move.target else "No card has to move just now."
        return Hint(move, f"{sentence(words)}: that leads to this step's goal.", nudge)

    def _bot_for(self, seat: int) -> Bot:
        return self._step.opponent

    def _if_hints_allowed(self, command: str, value: str) -> None:
        self._require_hints()
        super()._commands()[command](value)

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            **{name: partial(self._if_hints_allowed, name) for name in ("tutor", "review")},
            "retry": lambda _: self.retry(),
            "show-me": lambda _: self.show_me(),
            "answer": lambda value: self.answer(number_in(value)),
        }

    # Drawing.

    def _is_playable(self) -> bool:
        return self._step.goal is not None and not self._is_shown and super()._is_playable()

    def _why_not_playable(self) -> str:
        if self._is_shown:
            return "The solution is on show. Press Retry to play it yourself."
        return super()._why_not_playable() if self._step.goal else "This step has no move to make."

    def _shows_legal_moves(self) -> bool:
        return self.highlights and self._step.highlights

    def _look(self) -> Look:
        look = step_look(self._step, self._history.position)
        if self._is_solved:
            return replace(look, squared=False, has_reminders=True)
        return look

    def _scene(self, narrow: bool = False) -> Scene:
        scene, step = super()._scene(narrow), self._step
        if move := self._arrow or (not self._history.moves and step.judged):
            scene.suggest(move)
        scene.status = self._status() or scene.status
        return scene

    def _sentences(self, scene: Scene) -> list[str]:
        step = self._step
        is_new = not (self._history.cursor or self._presses or self._arrow)
        opening = [f"{step.title}.", " ".join(step.text.replace("*", "").split())] * is_new
        return [*opening, *super()._sentences(scene)]

    def _status(self) -> str:
        """Where the game's own words would give away an answer, or mislead."""
        step, game = self._step, self._history.position
        if step.goal is None:
            return "Choose your answer" if step.choices and not self._is_solved else "Take a look"
        if isinstance(game, KingsWay) and game.is_over and not step.is_whole_game:
            return (
                "You win!" if game.winner == 0 else "No moves left"
            )  # Part of a deck earns no rank.
        if isinstance(game, KingsCorner) and game.drawn and game.stock and not self._history.moves:
            return "You have drawn. Play cards, or end the turn"
        return ""

    def _bar(self, scene: Scene) -> list[Html]:
        step = self._step
        if self._is_solved and not self.game.is_over:
            return [tag("p.kw-result", "Done!"), self._onward_button()]
        if self._is_shown and self._history.cursor < len(step.solution):
            return [tag("p", "Watch")]
        return super()._bar(scene)

    def _closing_buttons(self) -> list[Html]:
        step = self._step
        if self._is_solved or not (step.goal or step.choices):
            can_review = step.is_whole_game and self._allows_hints() and self._allows_undo()
            return [*(self._review_buttons() if can_review else []), self._onward_button()]
        if step.goal and (self._is_shown or self.game.is_over):
            return [button("Retry", "retry", primary=True)]
        return []

    def _step_blocks(self) -> Blocks:
        step = self._step
        choices = (
            tag(
                "button",
                with_cards(choice.text),
                type="button",
                data_command="answer",
                data_value=index,
                data_answer=index in self._answers and ("right" if choice.is_right else "wrong"),
            )
            for index, choice in enumerate(step.choices)
        )
        return {
            "step": join(
                tag("h2", with_cards(step.title)), tag("div.kw-prose", markdown(step.text))
            ),
            "choices": tag("div.kw-choices", *choices) if step.choices else "",
        }

    def _attempt_blocks(self) -> Blocks:
        step, history = self._step, self._history
        if step.goal is None:
            return {"space": tag("div.kw-space")}
        undoes = self._allows_undo()
        retries = undoes or not step.is_whole_game
        has_log = step.is_whole_game or any(p.turn for p in history.positions)
        return (self._log_blocks() if has_log else {"space": tag("div.kw-space")}) | {
            "attempt": row(
                button("Undo", "undo", enabled=history.undo_stop() is not None, key="u")
                if undoes
                else "",
                button("Retry", "retry", enabled=bool(history.moves)) if retries else "",
                *(
                    [self._hint_button(), button("Show me", "show-me")]
                    if self._allows_hints()
                    else []
                ),
            )
        }
