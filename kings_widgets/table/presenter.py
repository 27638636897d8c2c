"""``Presenter``: a game or a lesson for the projector."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from kings_widgets.cards import whole_number
from kings_widgets.classroom.class_report import ClassReport
from kings_widgets.coach.hinting import hints
from kings_widgets.core.game import baseline
from kings_widgets.core.protocol import Bot, Position
from kings_widgets.course.catalog import find_lesson
from kings_widgets.course.lesson import Step, step_look
from kings_widgets.course.puzzle import Puzzle
from kings_widgets.files import FilePath
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.corner.text import in_order
from kings_widgets.markup import Html, join, markdown, tag, with_cards
from kings_widgets.picture.scene import Look, Scene
from kings_widgets.table import controls
from kings_widgets.table.board import Blocks, Board, number_in, position_trait
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.history import History
from kings_widgets.table.page import Command

HANDS = {"mover": "Player to move", "all": "All shown", "none": "All hidden"}


class Slide(NamedTuple):
    step: Step
    moves: tuple[str, ...] = ()


def _slides(source: object) -> list[Slide]:
    if isinstance(source, Position):
        return [Slide(Step(source._heading(), "", source))]
    if isinstance(source, Board):
        start = source._history.positions[0]
        return [Slide(Step(start._heading(), "", start), tuple(source._history.moves))]
    if isinstance(source, ClassReport):
        slides = [
            Slide(Step(f"{name}: {part.title}", "", game.positions[0]), tuple(game.moves))
            for name, student in source.students.items()
            for part in student.result.parts.values()
            for game in part._games
        ]
        if not slides:
            raise ValueError("Nobody in this report has played a whole game.")
        return slides
    steps = [source._step()] if isinstance(source, Puzzle) else find_lesson(source).steps  # type: ignore[arg-type]
    return [Slide(step, step.solution if step.own_moves else ()) for step in steps]


class Presenter(Board):
    """Shows a position, a table's game, a lesson, a puzzle, or the games in a class report.

    Forward follows the recorded moves, and then the coach. The cards can be played, too.
    """

    game = position_trait(read_only=True)

    def __init__(
        self, source: Position | Board | ClassReport | Puzzle | FilePath, **traits: Any
    ) -> None:
        self._slides = _slides(source)
        self._slide, self._hands, self._stage = 0, "mover", ""
        super().__init__(History(self._slides[0].step.position), **{"highlights": False} | traits)
        self.go_to(0)

    def go_to(self, slide: int) -> None:
        """Show a lesson's step, or a report's game, counting from 0."""
        self._slide = whole_number(slide, "The slide", 0, len(self._slides) - 1)
        step, moves = self._slides[self._slide]
        history = History(step.position, you=None if step.position.players > 1 else 0)
        for move in moves:
            history.push(move)
        history.cursor = 0
        self._begin(history)

    def forward(self) -> None:
        with self._changing():
            if not self._history.at_end:
                self._go(self._history.cursor + 1)
            elif not self.game.is_over:
                self.play(self._next_move())

    def back(self) -> None:
        self._go(max(self._history.cursor - 1, 0))

    def __repr__(self) -> str:
        return f"{self._slides[self._slide].step.title}\n{self._view()!r}"

    def _bot_for(self, seat: int) -> Bot:
        return baseline

    def _count_wrong_move(self, rule: str) -> None:
        """The class's wrong moves are not the teacher's."""

    def _moved(self, origin: str = "") -> None:
        self._stage = ""
        super()._moved(origin)

    def _next_move(self) -> str:
        history = self._history
        return hints(self.game)[0].move if history.at_end else history.moves[history.cursor]

    def _question(self) -> Step | None:
        step = self._slides[self._slide].step
        return step if step.choices and not self._history.cursor else None

    def _ask(self, _: str) -> None:
        if self._stage or self._question():
            self._stage = "answer"
            self._tell(self._answer())
        elif not self.game.is_over:
            self._stage = "question"
            self._tell(Notice("What would you play?"))

    def _answer(self) -> Notice:
        if step := self._question():
            right = next(choice for choice in step.choices if choice.is_right)
            return Notice(f"**{right.text}.** {right.say} {step.success}", "good", True)
        move, best = self._next_move(), hints(self.game)[0]
        words = f"{self._view()._narrate(self.game._read(move), self._history.names)}."
        if self._slides[self._slide].step.goal and not self._history.at_end:
            return Notice(words, "good")  # The coach's plan may not be the lesson's.
        return Notice(
            best.reason if move == best.move else f"{words} The coach says: {best.reason}", "good"
        )

    def _show_hands(self, choice: str) -> None:
        if choice not in HANDS:
            raise ValueError(f"{choice!r:.40} is not a way to show the hands.")
        self._hands = choice

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "forward": lambda _: self.forward(),
            "ask": self._ask,
            "hands": self._show_hands,
            "slide": lambda value: self.go_to(number_in(value)),
        }

    def _look(self) -> Look:
        look = step_look(self._slides[self._slide].step, self._history.position)
        return replace(look, names=self._history.names, hides_hand=self._hands == "none")

    def _scene(self, narrow: bool = False) -> Scene:
        scene, question = super()._scene(narrow), self._question()
        if question and question.judged:
            scene.suggest(question.judged)
        elif self._stage == "answer" and not question:
            scene.suggest(self._next_move())
        return scene

    def _other_hands(self) -> list[Html]:
        game = self._history.position
        if self._hands != "all" or not isinstance(game, KingsCorner):
            return []
        return [
            tag("p", f"{name}: ", with_cards(" ".join(card.symbol for card in in_order(hand))))
            for seat, (name, hand) in enumerate(zip(self._history.names, game.hands, strict=True))
            if seat != game.turn
        ]

    def _panel(self) -> tuple[Blocks, Blocks]:
        history, step = self._history, self._slides[self._slide].step
        titles = {str(i): f"{i + 1}. {slide.step.title}" for i, slide in enumerate(self._slides)}
        can_go_on = not history.position.is_over
        choices = tag("ul", *(tag("li", with_cards(choice.text)) for choice in step.choices))
        above: Blocks = {
            "step": join(
                tag("h2", with_cards(step.title)), tag("div.kw-prose", markdown(step.text))
            ),
            "choices": choices if step.choices else "",
            "hands": self._other_hands(),
            "last": tag("p", with_cards(history.words(history.cursor - 1)))
            if history.cursor
            else "",
        }
        asks = "Show the answer" if self._stage or self._question() else "What would you play?"
        below: Blocks = {
            "space": tag("div.kw-space"),
            "ask": row(
                button(asks, "ask", enabled=can_go_on or bool(step.choices), primary=True, key="q")
            ),
            "walk": row(
                button("Back", "back", enabled=history.cursor > 0, key="b"),
                button("Forward", "forward", enabled=can_go_on, key="n"),
                tag("button", "Full screen", type="button", data_fullscreen=True, data_key="f"),
            ),
            "show": row(controls.select("Hands", "hands", HANDS, self._hands))
            if history.position.players > 1
            else "",
            "slides": row(controls.select("Show", "slide", titles, str(self._slide)))
            if len(titles) > 1
            else "",
        }
        return above, below
