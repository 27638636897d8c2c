"""``Editor``: lay out a position card by card, play its solution, and get the step's text."""

from __future__ import annotations

from functools import partial
from typing import Any

from kings_widgets.cards import DECK, KING, parse_card
from kings_widgets.classroom.authoring import step_text
from kings_widgets.core.game import baseline, position_from, require_position
from kings_widgets.core.protocol import Bot, Position
from kings_widgets.games.corner.notation import PLACE_WORDS
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.way.notation import COLUMNS
from kings_widgets.markup import Html, tag, with_cards
from kings_widgets.picture.scene import Scene
from kings_widgets.table import controls
from kings_widgets.table.board import Blocks, Board
from kings_widgets.table.controls import button, row
from kings_widgets.table.history import History
from kings_widgets.table.page import Command

Spot = tuple[str, int | str | None]  # A field of setup(), and the index or key within it.
_FLAGS = {"drawn": "Has drawn", "turned_ace": "Ace just turned", "redealt": "Redeal used"}


def _spots(game: Position) -> dict[str, tuple[str, Spot]]:
    """By each place's id on the table: its name, and where ``setup`` keeps its cards."""
    spots: dict[str, tuple[str, Spot]] = {}
    if isinstance(game, KingsCorner):
        spots["hand"] = "Student's hand", ("hands", 0)
        spots |= {
            f"seat{s}": (f"Player {s + 1}'s hand", ("hands", s)) for s in range(1, game.players)
        }
        spots |= {place: (word.title(), ("piles", place)) for place, word in PLACE_WORDS.items()}
    else:
        spots |= {name: (f"Column {name}", ("columns", i)) for i, name in enumerate(COLUMNS)}
        spots |= {"waste": ("Waste", ("waste", None)), "aces": ("Aces", ("aces", None))}
    return spots | {"stock": ("Stock", ("stock", None))}


def _get(fields: dict[str, Any], spot: Spot) -> list[str]:
    key, within = spot
    text = fields[key].get(within, "") if key == "piles" else fields[key]
    return str(text[within] if isinstance(within, int) else text).split()


def _put(fields: dict[str, Any], spot: Spot, text: str) -> None:
    key, within = spot
    if within is None:
        fields[key] = text
    else:
        fields[key][within] = text


class Editor(Board):
    """Starts from a position, a table's current one, or an almost bare Kings in the Corner table.

    Moves that you play become the solution, and suggest the goal. ``text`` is the step.
    """

    def __init__(self, game: Position | Board | None = None, **traits: Any) -> None:
        game = game or KingsCorner.setup(["KS", "JD 3C 8D"], stock="QD 2H 10D")
        position = game.game if isinstance(game, Board) else require_position(game)
        self._place = ""
        super().__init__(History(position), **traits)
        self._begin(self._history)

    @property
    def text(self) -> str:
        history = self._history
        own = [
            move for i, move in enumerate(history.moves[: history.cursor]) if history.is_human(i)
        ]
        return step_text(history.positions[0], own)

    def __repr__(self) -> str:
        return f"{self._view()!r}\n\n{self.text}"

    def _bot_for(self, seat: int) -> Bot:
        return baseline

    def _count_wrong_move(self, rule: str) -> None:
        """A teacher tries wrong moves on purpose."""

    def _begin(self, history: History) -> None:
        start = history.positions[0]
        if start.turn:  # In a lesson the student has seat 0, so the seats are turned to match.
            fields = start.to_dict()
            hands = fields["hands"][start.turn :] + fields["hands"][: start.turn]
            start = position_from(start._key, fields | {"hands": hands, "turn": 0})
        if self._place not in _spots(start):
            self._place = next(iter(_spots(start)))
        super()._begin(History(start))

    def _start(self) -> Position:
        return self._history.positions[0]

    def _cards(self) -> list[str]:
        return _get(self._start().to_dict(), _spots(self._start())[self._place][1])

    def _lay(self, text: str, taking: str = "") -> None:
        """Set the chosen place's cards. With one deck, ``taking`` leaves wherever it was."""
        start = self._start()
        fields, spots = start.to_dict(), _spots(start)
        if taking and isinstance(start, KingsCorner):
            for _, spot in spots.values():
                _put(fields, spot, " ".join(c for c in _get(fields, spot) if c != taking))
        _put(fields, spots[self._place][1], text)
        self._begin(History(position_from(start._key, fields)))

    def _toggle(self, name: str) -> None:
        card, cards = parse_card(name), self._cards()
        others = [each for each in cards if each != card]
        self._lay(" ".join(others if card in cards else [*cards, card]), taking=card)

    def _choose(self, place: str) -> None:
        if place not in _spots(self._start()):
            raise ValueError(f"There is no place called {place!r:.40}.")
        self._place = place
        self._tell(None)

    def _set_flag(self, key: str, value: str) -> None:
        fields = self._start().to_dict() | {key: value == "true"}
        self._begin(History(position_from(self._start()._key, fields)))

    def _commands(self) -> dict[str, Command]:
        flags: dict[str, Command] = {key: partial(self._set_flag, key) for key in _FLAGS}
        edits: dict[str, Command] = {
            "place": self._choose,
            "card": self._toggle,
            "cards": self._lay,
        }
        return super()._commands() | flags | edits

    def _scene(self, narrow: bool = False) -> Scene:
        scene = super()._scene(narrow)
        if not self._history.cursor:
            scene.point_out([self._place], [], "hint")
        return scene

    def _palette(self) -> Html:
        here, has_kings = self._cards(), isinstance(self._start(), KingsCorner)
        cards = (
            tag(
                "button",
                with_cards(card.symbol),
                type="button",
                data_command="card",
                data_value=card,
                aria_pressed=str(card in here).lower(),
            )
            for card in sorted(DECK, key=lambda card: -card.rank)
            if has_kings or card.rank != KING
        )
        return tag("div.kw-palette", *cards)

    def _panel(self) -> tuple[Blocks, Blocks]:
        names = {place: name for place, (name, _) in _spots(self._start()).items()}
        fields = self._start().to_dict()
        flags = [
            controls.checkbox(label, key, fields[key])
            for key, label in _FLAGS.items()
            if key in fields
        ]
        above: Blocks = {
            "place": row(controls.select("Put cards in", "place", names, self._place)),
            "palette": self._palette(),
            "cards": row(controls.text_field("or type them", "cards", " ".join(self._cards()))),
        }
        undo = button("Undo", "undo", enabled=self._history.cursor > 0, key="u")
        tip = tag(
            "p.kw-small", "Then play the solution on the table. The step below follows along."
        )
        return above, {"flags": row(*flags, undo), "tip": tip}

    def _footer(self) -> Blocks:
        text = tag(
            "textarea", self.text, readonly=True, rows=6, data_copied=True, aria_label="The step"
        )
        return {"code": row(text, controls.copy_button())}
