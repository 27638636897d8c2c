"""Chains of face-up cards, which can be played whatever the hidden cards are."""

from collections.abc import Sequence
from typing import NamedTuple

from kings_widgets.cards import Cards
from kings_widgets.core.moves import Move
from kings_widgets.games.way.coach.kinds import KIND, kinds
from kings_widgets.games.way.notation import SET_ASIDE, TAKES
from kings_widgets.games.way.view import WayView

Chain = tuple[int, ...]  # Columns, counted from 0, in the order that they are taken.


class Plan(NamedTuple):
    """A move and a chain. When the move takes a card, its column leads the chain."""

    move: Move
    chain: Chain

    @property
    def takes(self) -> bool:
        return self.move in TAKES

    @property
    def line(self) -> tuple[Move, ...]:
        chain = tuple(TAKES[column] for column in self.chain)
        return chain if self.takes else (self.move, *chain)

    def cards(self, view: WayView) -> Cards:
        return tuple(card for column in self.chain if (card := view.tops[column]))


def representative(view: WayView, move: Move) -> Move:
    """Cards of one rank and color, on columns of one height, are the same choice."""
    if move not in TAKES:
        return move
    looks = list(zip(kinds(view.tops), view.heights, strict=True))
    return TAKES[looks.index(looks[TAKES.index(move)])]


def distinct_moves(view: WayView) -> list[Move]:
    return [move for move in view.legal_moves() if representative(view, move) == move]


def plans(view: WayView, move: Move) -> list[Plan]:
    """The move, with each chain that it starts, followed as far as the face-up cards go."""
    tops = kinds(view.tops)
    chains: list[Chain] = [()]
    if move in TAKES:
        column = TAKES.index(move)
        chains = _extended((column,), tops[column], tops)
    elif move == SET_ASIDE and len(view.waste) > 1:
        chains = _extended((), KIND[view.waste[-2]], tops)
    return [Plan(move, chain) for chain in chains]


def _extended(chain: Chain, top: int, tops: Sequence[int]) -> list[Chain]:
    longer = []
    for column, kind in enumerate(tops):
        if abs(kind - top) == 1 and column not in chain:
            longer += _extended((*chain, column), kind, tops)
    return longer or [chain]
