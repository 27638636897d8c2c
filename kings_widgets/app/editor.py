"""Lay out a position card by card, play its solution, and get the step's text."""

from __future__ import annotations

from functools import partial
from typing import Any

from kings_widgets.app import controls
from kings_widgets.app.activity import Activity
from kings_widgets.app.board import Board, Commands
from kings_widgets.app.controls import row
from kings_widgets.app.frame import Screen
from kings_widgets.cards import parse_card
from kings_widgets.classroom.authoring import step_text
from kings_widgets.core.game import GAMES, Spot, game_of, position_from, require_position
from kings_widgets.core.protocol import Position
from kings_widgets.course.attempt import Attempt
from kings_widgets.course.record import Record
from kings_widgets.course.tasks import game_sheet
from kings_widgets.markup import tag, with_cards
from kings_widgets.picture.scene import Look


def _get(fields: dict[str, Any], spot: Spot) -> list[str]:
    key, within = spot
    text = fields[key].get(within, "") if isinstance(within, str) else fields[key]
    return str(text[within] if isinstance(within, int) else text).split()


def _put(fields: dict[str, Any], spot: Spot, text: str) -> None:
    key, within = spot
    if within is None:
        fields[key] = text
    else:
        fields[key][within] = text


class Editor(Activity):
    """Its record is its own, since a teacher tries wrong moves on purpose."""

    def __init__(self, game: Position | None = None) -> None:
        self.board, self._place = Board(Record()), ""
        blank = next(each.editing.blank for each in GAMES.values() if each.editing)
        self.begin(require_position(game or blank))

    def begin(self, start: Position) -> None:
        if (editing := game_of(start).editing) is None:
            raise ValueError(f"{start._title} has no editor.")
        self._editing, self._start = editing, editing.for_seat_0(start)
        self._spots = editing.spots(self._start)
        if self._place not in self._spots:
            self._place = next(iter(self._spots))
        self.board.open(Attempt(game_sheet(self._start), self._start))

    @property
    def step_text(self) -> str:
        history = self.board.history
        own = filter(self.board.is_human, range(history.cursor))
        return step_text(self._start, [history.moves[index] for index in own])

    def _cards(self) -> list[str]:
        return _get(self._start.to_dict(), self._spots[self._place][1])

    def _lay(self, text: str, taking: str = "") -> None:
        """Set the chosen place's cards. With one deck, ``taking`` leaves wherever it was."""
        fields = self._start.to_dict()
        if taking and self._editing.decks == 1:
            for _, spot in self._spots.values():
                _put(fields, spot, " ".join(c for c in _get(fields, spot) if c != taking))
        _put(fields, self._spots[self._place][1], text)
        self.begin(position_from(self._start._key, fields))

    def _toggle(self, name: str) -> None:
        card, cards = parse_card(name), self._cards()
        others = [each for each in cards if each != card]
        self._lay(" ".join(others if card in cards else [*cards, card]), taking=card)

    def _choose(self, place: str) -> None:
        if place not in self._spots:
            raise ValueError(f"There is no place called {place!r:.40}.")
        self._place, self.board.notice = place, None

    def _set_flag(self, key: str, value: str) -> None:
        self.begin(position_from(self._start._key, self._start.to_dict() | {key: value == "true"}))

    def commands(self) -> Commands:
        return {
            **self.board.commands(),
            **{key: partial(self._set_flag, key) for key in self._editing.flags},
            "place": self._choose,
            "card": self._toggle,
            "cards": self._lay,
        }

    def text(self) -> str:
        return f"{self.board.view!r}\n\n{self.step_text}"

    def screen(self, narrow: bool = False) -> Screen:
        board, here, fields = self.board, self._cards(), self._start.to_dict()
        screen = board.screen(Look(board.names, narrow))
        if not board.history.cursor:
            screen.scene.point_out([self._place], [], "hint")
        cards = (
            tag(
                "button",
                with_cards(card.symbol),
                type="button",
                data_command="card",
                data_value=card,
                aria_pressed=str(card in here).lower(),
            )
            for card in sorted(self._editing.cards, key=lambda card: -card.rank)
        )
        names = {place: name for place, (name, _) in self._spots.items()}
        screen.above = {
            "place": row(controls.select("Put cards in", "place", names, self._place)),
            "palette": tag("div.kw-palette", *cards),
            "cards": row(controls.text_field("or type them", "cards", " ".join(here))),
        }
        flags = (controls.checkbox(text, k, fields[k]) for k, text in self._editing.flags.items())
        tip = "Then play the solution on the table. The step below follows along."
        screen.below = {
            "flags": row(*flags, controls.undo_button(board.history.cursor > 0)),
            "tip": tag("p.kw-small", tip),
        }
        step = self.step_text
        text = tag("textarea", step, readonly=True, rows=6, data_copied=True, aria_label="The step")
        screen.footer = {"code": row(text, controls.copy_button())}
        return screen
