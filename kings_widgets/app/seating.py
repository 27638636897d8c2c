"""Who sits at a free-play table, and the cover that keeps friends' hands from each other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kings_widgets.app import controls
from kings_widgets.app.board import Board
from kings_widgets.app.frame import Screen
from kings_widgets.app.saved import CUSTOM
from kings_widgets.coach.bots import LEVELS, as_bot, level_of
from kings_widgets.core.game import game_of
from kings_widgets.core.protocol import Bot
from kings_widgets.markup import Html
from kings_widgets.words import count

Player = str | Bot
Opponents = Player | Sequence[Player] | None
SHARED = "shared"


def listed(opponents: Opponents, players: int) -> list[Player] | None:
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


class Seating:
    """Once friends have shared a game, a hand shows only from its owner's asking to the moment
    that the table turns to another seat or another game, even if bots take over."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.bots: list[Player] | None = None
        self._was_shared = False
        self._shown_to: int | None = None
        board.bot_for = lambda seat: as_bot(self._player(seat))
        board.listeners.append(self._cover_unless_same_seat)
        board.locks.append(lambda: "Show your cards first." * self.is_covered)

    def _player(self, seat: int) -> Player:
        assert self.bots
        return self.bots[(seat - 1) % len(self.bots)]

    def seat(self, bots: list[Player] | None, players: int, was_shared: bool | None = None) -> None:
        """With no word on ``was_shared``, it is the same game as before."""
        self.bots, self._shown_to = bots, None
        self._board.you = None if bots is None and players > 1 else 0
        earlier = self._was_shared if was_shared is None else was_shared and players > 1
        self._was_shared = earlier or self._board.you is None

    @property
    def names(self) -> list[str] | None:
        seats = range(1, self._board.position.players)
        return [level_of(self._player(seat)) or CUSTOM for seat in seats] if self.bots else None

    @property
    def hides_hand(self) -> bool:
        return self._was_shared and self._board.settings.cover and self._shown_to is None

    @property
    def is_covered(self) -> bool:
        return self.hides_hand and not self._board.position.is_over

    def uncover(self, _: str = "") -> None:
        self._shown_to = self._board.view.seat

    def _cover_unless_same_seat(self) -> None:
        if self._shown_to != self._board.view.seat:
            self._shown_to = None

    @property
    def _chosen(self) -> str:
        names = set(self.names or [SHARED])
        return names.pop() if len(names) == 1 else CUSTOM

    def describe(self) -> str:
        others = self._board.position.players - 1
        if not others or self._chosen == SHARED:
            return f"{others + 1} friends" if others else "Solitaire"
        return f"Against {count(others, f'{self._chosen} bot'.removeprefix(f'{CUSTOM} '))}"

    def controls(self) -> Html:
        position, chosen = self._board.position, self._chosen
        options = {level: level.title() for level in LEVELS} | {SHARED: "Friends"}
        options |= {CUSTOM: "Your bots"} if chosen == CUSTOM else {}
        sizes = {str(size): str(size) for size in game_of(position).seats}
        return controls.row(
            controls.select("Players", "players", sizes, str(position.players)),
            controls.select("Against", "opponents", options, chosen),
        )

    def draw(self, screen: Screen) -> None:
        if self.is_covered:
            name = f"Player {self._board.view.seat + 1}"
            screen.set_bar(f"Pass the screen to {name}")
            words = f"I am {name}: show my cards"
            screen.veil = controls.button(words, "uncover", primary=True, key="s")
