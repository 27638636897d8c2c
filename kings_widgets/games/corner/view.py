"""What one player sees."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from kings_widgets.cards import CARDS, Card, Cards
from kings_widgets.core.moves import DRAW, Move
from kings_widgets.core.protocol import View
from kings_widgets.games.corner import layout, text
from kings_widgets.games.corner.editions import STANDARD, CornerRules
from kings_widgets.games.corner.notation import PLACES
from kings_widgets.games.corner.rules import legal_moves
from kings_widgets.picture.scene import Look, Scene


@dataclass(frozen=True, repr=False)
class CornerView(View):
    """One seat's hand, the piles, and how many cards lie everywhere else."""

    _key = "corner"

    seat: int
    turn: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    _piles: tuple[Cards, ...]
    stock_size: int
    drawn: bool
    played: bool
    _standstill: bool
    rules: CornerRules = STANDARD

    @cached_property
    def piles(self) -> dict[str, Cards]:
        """All eight places, highest card first."""
        return dict(zip(PLACES, self._piles, strict=True))

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def winner(self) -> int | None:
        return self.hand_sizes.index(0) if 0 in self.hand_sizes else None

    @property
    def is_over(self) -> bool:
        return self._standstill or 0 in self.hand_sizes

    @property
    def _turn_ender(self) -> Move:
        """The move that ends this turn: ``pass``, or ``draw`` where the draw comes last."""
        return self.rules._turn_ender(self.stock_size)

    def legal_moves(self) -> list[Move]:
        return legal_moves(self)

    def _scene(self, look: Look) -> Scene:
        return layout.scene(self, look)

    def _diagram(self) -> str:
        return text.diagram(self)

    def _narrate(self, move: Move, names: Sequence[str]) -> str:
        return text.narrate(self, move, names)

    def _drawn(self, after: Self) -> Card | None:
        return next((card for card in after.hand if card not in self.hand), None)

    def _revealed(self, move: Move, after: Self) -> Cards:
        if self.turn == self.seat:
            return tuple(card for card in after.hand if card not in self.hand)
        is_whole_deck = sum(self.hand_sizes) + sum(map(len, self._piles)) == len(CARDS)
        is_known = self.players == 2 and is_whole_deck  # With no stock, they hold all the rest.
        return (CARDS[move.source],) if move.source in CARDS and not is_known else ()

    def _news(self, move: Move, after: Self) -> str:
        return f"It is the {card.symbol}." if move == DRAW and (card := self._drawn(after)) else ""

    def _why_legal(self, move: Move) -> tuple[str, str]:
        return text.why_legal(self, move)
