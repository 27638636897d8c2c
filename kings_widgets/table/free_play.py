"""``Table``: a game to play freely, against bots or on one shared screen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Self

import traitlets

from kings_widgets import files
from kings_widgets.coach.bots import LEVELS, as_bot, level_of
from kings_widgets.core.game import require_position
from kings_widgets.core.protocol import Bot, Position
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.way.coach import solve
from kings_widgets.games.way.position import KingsWay
from kings_widgets.markup import Html, tag
from kings_widgets.picture.scene import Look, Scene
from kings_widgets.table import controls, saved
from kings_widgets.table.board import Blocks, number_in
from kings_widgets.table.coached import CoachedBoard
from kings_widgets.table.controls import button, row
from kings_widgets.table.frame import Notice
from kings_widgets.table.history import History
from kings_widgets.table.jobs import Work
from kings_widgets.table.page import Command

Player = str | Bot
Opponents = Player | Sequence[Player] | None
SHARED = "shared"


class Table(CoachedBoard):
    """A live card table for either game.

    Seat 0 is the learner's. ``opponents`` is a bot's name or function, a list with one for each
    other seat, or None for players who share the screen. ``game`` is the current position:
    observe it, or assign to it to start another game.
    """

    cover = traitlets.Bool(True, help="On a shared screen, hide the hand between turns.")

    def __init__(self, game: Position, opponents: Opponents = "beginner", **traits: Any) -> None:
        game = require_position(game)
        self._opponents = _listed(opponents, game.players)
        self._last_game: tuple[History, list[Player] | None] | None = None
        self._at_screen = game.turn
        super().__init__(History(game), **traits)
        self.observe(self._redraw, "cover")
        self._begin(self._history)

    @property
    def moves(self) -> list[str]:
        """Everyone's moves that led to the current position."""
        return list(self._history.moves[: self._history.cursor])

    def play(self, move: str) -> None:
        """Make a move, and let the opponents answer. A refused one raises IllegalMove."""
        with self._changing():
            self._uncover()
            super().play(move)

    def restart(self) -> None:
        """Go back to the start. The moves stay in the log until another is made."""
        history = self._history
        self._go(next((i for i in range(history.cursor) if history.is_human(i)), None))

    def new_deal(self, number: int | None = None) -> None:
        self._begin(History(self.game._dealt(number)))

    def save(self, path: files.FilePath) -> None:
        """Write the game and its moves as JSON."""
        files.write_text(path, self._to_json())

    @classmethod
    def load(cls, path: files.FilePath) -> Self:
        """A table with a saved game on it."""
        try:
            game = saved.from_json(files.read_text(path))
        except ValueError as error:
            raise ValueError(f"Can't load {path}. {error}") from None
        table = cls(game.history.positions[0], opponents=None)
        table._restore(game)
        return table

    def __repr__(self) -> str:
        notice = f"\n{self._notice.text}" if self._notice else ""
        return f"{self.game._heading()}\n{self._view()!r}{notice}"

    def _bot_for(self, seat: int) -> Bot:
        assert self._opponents
        return as_bot(self._opponents[(seat - 1) % len(self._opponents)])

    def _begin(self, history: History) -> None:
        with self._changing():
            old = self._history
            history.you = self._your_seat(history)
            super()._begin(history)
            if old is not history and old.moves:
                self._last_game = old, self._opponents
                if not old.position.is_over and self._notice is None:
                    back = row(button("Back to that game", "last-game"))
                    self._tell(Notice("You left a game unfinished.", extra=back))

    def _is_covered(self) -> bool:
        position = self._history.position
        is_shared = self._history.you is None and self.cover
        return is_shared and position.turn != self._at_screen and not position.is_over

    def _uncover(self, _: str = "") -> None:
        self._at_screen = self.game.turn

    def _try_move(self, move: str) -> None:
        self._require_playable()
        super()._try_move(move)

    def _is_playable(self) -> bool:
        return not self._is_covered() and super()._is_playable()

    def _why_not_playable(self) -> str:
        return "Show your cards first." if self._is_covered() else super()._why_not_playable()

    def _look(self) -> Look:
        return replace(super()._look(), hides_hand=self._is_covered())

    def _bar(self, scene: Scene) -> list[Html]:
        if not self._is_covered():
            return super()._bar(scene)
        name = self._history.names[self._history.position.turn]
        uncover = button(f"I am {name}: show my cards", "uncover", primary=True, key="s")
        return [tag("p", f"Pass the screen to {name}"), uncover]

    def _your_seat(self, history: History) -> int | None:
        return None if self._opponents is None and history.position.players > 1 else 0

    def _opponent_names(self) -> list[str] | None:
        if self._opponents is None:
            return None
        seats = range(self.game.players - 1)
        players = [self._opponents[seat % len(self._opponents)] for seat in seats]
        return [level_of(player) or saved.CUSTOM for player in players]

    def _to_json(self) -> str:
        return saved.to_json(self._history, self._opponent_names())

    def _restore(self, game: saved.SavedGame) -> None:
        with self._changing():
            names = game.opponents
            stand_ins: list[Player] = [LEVELS[0] if n == saved.CUSTOM else n for n in names or []]
            self._opponents = None if names is None else stand_ins or [LEVELS[0]]
            self._begin(game.history)
            if saved.CUSTOM in (names or []):
                self._tell(Notice("A file can't hold your own bot, so the beginner sits in."))

    def _upload(self, text: str) -> None:
        try:
            game = saved.from_json(text)
        except ValueError as error:
            raise ValueError(f"Can't load that file. {error}") from None
        self._restore(game)

    def _offer_file(self, _: str) -> None:
        deal = "game" if self.game.deal_number is None else f"deal-{self.game.deal_number}"
        self._download(f"kings-{self.game._key}-{deal}.json", self._to_json())

    def _return_to_last_game(self, _: str) -> None:
        if self._last_game:
            history, self._opponents = self._last_game
            self._begin(history)

    def _seat_opponents(self, choice: str) -> None:
        self._opponents = None if choice == SHARED else _listed(choice, self.game.players)
        self._begin(self._history)

    def _deal_for(self, players: str) -> None:
        self._begin(History(KingsCorner.deal(self.game.deal_number, number_in(players))))

    def _deal_winnable(self, game: Position) -> None:
        self._begin(History(game))
        words = (
            f"Deal {game.deal_number} can be won. The solver saw the hidden cards to prove it, "
            "so you may still need luck."
        )
        self._tell(Notice(words, extra=self._notice.extra if self._notice else Html()))

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "restart": lambda _: self.restart(),
            "new-deal": lambda _: self.new_deal(),
            "deal": lambda value: self.new_deal(number_in(value)),
            "winnable": lambda _: self._start_job("Looking", _winnable_deal(), self._deal_winnable),
            "uncover": self._uncover,
            "last-game": self._return_to_last_game,
            "players": self._deal_for,
            "opponents": self._seat_opponents,
            "save": self._offer_file,
            "load": self._upload,
        }

    def _closing_buttons(self) -> list[Html]:
        if not self.game.is_over:
            return []
        return [*self._review_buttons(), button("New deal", "new-deal", primary=True)]

    def _panel(self) -> tuple[Blocks, Blocks]:
        history, game = self._history, self._history.position
        can_undo = history.undo_stop() is not None
        above: Blocks = {
            "title": tag("h2", game._title),
            "deal": row(controls.deal_field(game.deal_number), button("New deal", "new-deal")),
            "history": row(
                button("Undo", "undo", enabled=can_undo, key="u"),
                button("Redo", "redo", enabled=not history.at_end, key="y"),
                button("Restart", "restart", enabled=can_undo),
            ),
            "coach": self._coach_row(),
        }
        below: Blocks = {
            **self._log_blocks(),
            "stepper": controls.stepper(history),
            "seats": self._seating()
            if game.players > 1
            else row(button("A deal that can be won", "winnable")),
            "options": row(
                controls.checkbox("Show legal moves", "highlights", self.highlights),
                button("Save", "save"),
                controls.file_button("Load", "load"),
            ),
        }
        return above, below

    def _seating(self) -> Html:
        names = set(self._opponent_names() or [SHARED])
        return _seating(self.game.players, names.pop() if len(names) == 1 else saved.CUSTOM)


def _winnable_deal() -> Work[Position]:
    while not solve(game := KingsWay.deal()).winnable:
        yield 0.5
    return game


@cache
def _seating(players: int, chosen: str) -> Html:
    options = {level: level.title() for level in LEVELS} | {SHARED: "Friends"}
    if chosen == saved.CUSTOM:
        options[chosen] = "Your bots"
    return row(
        controls.select("Players", "players", {n: n for n in "234"}, str(players)),
        controls.select("Against", "opponents", options, chosen),
    )


def _listed(opponents: Opponents, players: int) -> list[Player] | None:
    """The bots, which repeat around the table if it later has more seats."""
    if opponents is None:
        return None
    if isinstance(opponents, list | tuple) and len(opponents) != players - 1:
        raise ValueError(
            f"opponents lists {len(opponents)}, but the game has {players - 1} other seats."
        )
    bots: list[Any] = list(opponents) if isinstance(opponents, list | tuple) else [opponents]
    for player in bots:
        as_bot(player)
    return bots or [LEVELS[0]]
