"""Exhaustive search over the real rules: the best result, a line to it, and its odds."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from kings_widgets.games.corner.notation import PASS
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Position
from kings_widgets.games.way.position import KingsWay


class Proof(NamedTuple):
    cards_left: int
    line: tuple[Move, ...]  # A shortest one.
    odds: float  # That random plays, with each different result as likely, leave no more cards.


class TooLarge(Exception):
    """The search met more positions than it was allowed."""


def _cards_left(position: Position) -> int:
    if isinstance(position, KingsCorner):
        return len(position.hands[0])
    assert isinstance(position, KingsWay)
    return sum(map(len, position.columns))


class _Best(NamedTuple):
    cards_left: int
    moves: int
    odds: float


def _onward(position: Position) -> dict[Hashable, tuple[Move, Position]]:
    onward: dict[Hashable, tuple[Move, Position]] = {}
    for move in position.legal_moves():
        if move != PASS:
            there = position.play(move)
            onward.setdefault(there._shape(), (move, there))
    return onward


def prove(position: Position, limit: int) -> Proof:
    """One turn of Kings in the Corner after its draw, or the rest of a game of King's Way."""
    known: dict[Hashable, _Best] = {}

    def visit(here: Position, key: Hashable) -> _Best:
        if key in known:
            return known[key]
        if len(known) > limit:
            raise TooLarge
        results = [visit(there, next_key) for next_key, (_, there) in _onward(here).items()]
        best = min(results, default=None)
        if best is None or best.cards_left == _cards_left(here):
            known[key] = _Best(_cards_left(here), 0, 1)
        else:
            odds = sum(each.odds for each in results if each.cards_left == best.cards_left)
            known[key] = _Best(best.cards_left, best.moves + 1, odds / len(results))
        return known[key]

    result, line = visit(position, position._shape()), []
    # Positions that share a key name their places differently, so the line is walked afresh.
    for _ in range(result.moves):
        onward = _onward(position)
        move, position = onward[min(onward, key=lambda key: known[key][:2])]
        line.append(move)
    return Proof(result.cards_left, tuple(line), result.odds)
