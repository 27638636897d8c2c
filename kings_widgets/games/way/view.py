"""What the player sees."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from kings_widgets.cards import Card, Cards
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import View
from kings_widgets.games.way import layout, text
from kings_widgets.games.way.editions import STANDARD, WayRules
from kings_widgets.games.way.rules import CARDS_TO_CLEAR, RANKS, legal_moves
from kings_widgets.picture.scene import Look, Scene


@dataclass(frozen=True, repr=False)
class WayView(View):
    """Each column's top card and height, the whole waste, and the aces set aside."""

    _key = "way"
    seat = 0
    turn = 0

    tops: tuple[Card | None, ...]
    heights: tuple[int, ...]
    waste: Cards
    aces: Cards
    stock_size: int
    turned_ace: bool
    redealt: bool
    rules: WayRules = STANDARD

    @property
    def players(self) -> int:
        return 1

    @property
    def winner(self) -> int | None:
        return None if any(self.heights) else 0

    @property
    def is_over(self) -> bool:
        return not self._legal_moves

    @property
    def cleared(self) -> int:
        """How many of the 40 column cards are gone."""
        return CARDS_TO_CLEAR - sum(self.heights)

    @property
    def rank(self) -> str:
        """The title that the cards cleared so far earn."""
        return next(title for title, least in RANKS.items() if self.cleared >= least)

    def legal_moves(self) -> list[Move]:
        return list(self._legal_moves)

    @cached_property
    def _legal_moves(self) -> list[Move]:
        return legal_moves(self)

    def _scene(self, look: Look) -> Scene:
        return layout.scene(self, look)

    def _diagram(self) -> str:
        return text.diagram(self)

    def _narrate(self, move: Move, names: Sequence[str]) -> str:
        return text.narrate(self, move)

    def _drawn(self, after: Self) -> Card | None:
        return after.waste[-1]

    def _news(self, move: Move, after: Self) -> str:
        if move.target == "waste":
            top = after.tops[int(move.source) - 1]
            return f"The {top.symbol} turns up." if top else "The column is clear."
        return f"The waste shows the {after.waste[-1].symbol}." if after.waste else ""

    def _why_legal(self, move: Move) -> tuple[str, str]:
        return text.why_legal(self, move)
