"""Guess the hidden cards, and play each guess to its end."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from kings_widgets.cards import ACE, QUEEN
from kings_widgets.core.moves import DRAW, Move
from kings_widgets.games.way.coach.kinds import (
    ACES,
    COPIES,
    KINDS,
    NOTHING,
    kinds,
    rank_of,
    unseen_counts,
)
from kings_widgets.games.way.editions import WayRules
from kings_widgets.games.way.notation import REDEAL, SET_ASIDE, TAKES
from kings_widgets.games.way.position import KingsWay
from kings_widgets.games.way.rules import redealt_cards
from kings_widgets.games.way.view import WayView

ASSUMES = (
    "The chances assume that you go on to take a card whenever one fits, "
    "preferring tall columns and cards with few chances left to fit."
)
GUESSES_PER_BATCH = 25
SCARCITY = 10  # How much a card's last chances count, beside its column's height.

# For each kind, how many cards of the two decks it fits on.
_CARRIERS = [COPIES * (1 if rank_of(kind) in (ACE, QUEEN) else 2) for kind in range(KINDS)]
_COLUMNS_IN = [[column for column in range(8) if bits >> column & 1] for bits in range(256)]


class Layout(NamedTuple):
    """Every card's kind. Columns and the waste list their top card last, the stock first."""

    columns: list[list[int]]
    stock: list[int]
    waste: list[int]
    aces: int
    redealt: bool
    rules: WayRules

    @classmethod
    def of(cls, game: KingsWay) -> "Layout":
        columns = [kinds(column) for column in game.columns]
        stock, waste = kinds(game.stock), kinds(game.waste)
        return cls(columns, stock, waste, len(game.aces), game.redealt, game.rules)


def playouts(view: WayView, moves: Sequence[Move], batch: int) -> list[list[bool]]:
    """For each move, whether it went on to win in each of the same guesses at the hidden cards."""
    layouts = guesses(view, batch)
    return [[wins_after(layout, move) for layout in layouts] for move in moves]


def guesses(view: WayView, batch: int) -> list[Layout]:
    chance = random.Random(batch).random
    unseen = [kind for kind, count in enumerate(unseen_counts(view)) for _ in range(count)]
    face_up, waste = list(map(kinds, view.face_up)), kinds(view.waste)
    layouts = []
    for _ in range(GUESSES_PER_BATCH):
        pack = sorted(unseen, key=lambda _: chance())
        columns = [
            [*(pack.pop() for _ in range(height - len(shown))), *shown]
            for shown, height in zip(face_up, view.heights, strict=True)
        ]
        stock = pack[: view.stock_size]
        layouts.append(Layout(columns, stock, waste, len(view.aces), view.redealt, view.rules))
    return layouts


def wins_after(layout: Layout, move: Move) -> bool:
    """Make a legal move, then play as ``ASSUMES`` says, deciding by the top cards alone."""
    columns = [[NOTHING, *column] for column in layout.columns]
    stock, waste = layout.stock[::-1], layout.waste.copy()
    aces, redealt, turned_ace = layout.aces, layout.redealt, False
    if move == SET_ASIDE:
        waste.pop()
        aces += 1
    elif move not in (DRAW, REDEAL):
        waste.append(columns[TAKES.index(move)].pop())
    top = waste[-1] if waste and move not in (DRAW, REDEAL) else NOTHING
    showing = [0] * KINDS  # For each kind, one bit for each column that it tops.
    for index, column in enumerate(columns):
        showing[column[-1]] |= 1 << index
    if move == REDEAL:
        stock, waste, redealt = _redealt(waste, aces, layout.rules), waste[aces:], True
        top = waste[-1] if waste else NOTHING

    while True:
        if fitting := showing[top - 1] | showing[top + 1]:
            choices = _COLUMNS_IN[fitting]
            index = choices[0] if len(choices) == 1 else _preferred(choices, columns, waste)
            column = columns[index]
            top, turned_ace = column.pop(), False
            waste.append(top)
            showing[top] ^= 1 << index
            showing[column[-1]] |= 1 << index
        elif turned_ace:
            waste.pop()
            aces += 1
            top, turned_ace = waste[-1] if waste else NOTHING, False
        elif showing[NOTHING] == 0xFF:
            return True
        elif stock:
            top = stock.pop()
            waste.append(top)
            turned_ace = top in ACES
        elif redealt:
            return False
        else:
            stock, waste, redealt = _redealt(waste, aces, layout.rules), waste[aces:], True


def _redealt(waste: list[int], aces: int, rules: WayRules) -> list[int]:
    return list(reversed(redealt_cards(waste, aces, rules)))


def _preferred(choices: list[int], columns: list[list[int]], waste: list[int]) -> int:
    best, most = 0, 0.0
    for index in choices:
        kind = columns[index][-1]
        chances = _CARRIERS[kind] - waste.count(kind - 1) - waste.count(kind + 1)
        worth = len(columns[index]) + SCARCITY / (chances + 1)
        if worth > most:
            best, most = index, worth
    return best
