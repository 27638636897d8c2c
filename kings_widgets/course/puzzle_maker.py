"""Finds puzzles. A kind and a number always give the same puzzle, or none."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

from kings_widgets.cards import ACE, Card
from kings_widgets.coach.baselines import baseline
from kings_widgets.coach.hinting import cards_left_at_best
from kings_widgets.course import judge
from kings_widgets.course.puzzle import Puzzle
from kings_widgets.course.puzzle_proof import TooLarge, prove
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.protocol import Position
from kings_widgets.games.way.position import PACK, KingsWay
from kings_widgets.games.way.rules import building_rule

T = TypeVar("T")
SEARCH_LIMIT = 1500
EASIEST_ODDS = 0.6


class _Dice:
    """Built on ``random()`` alone, the one call that Python keeps the same across versions."""

    def __init__(self, number: int) -> None:
        self._random = random.Random(number).random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def take(self, pool: list[T], among: Sequence[T] | None = None) -> T:
        among = pool if among is None else among
        item = among[self.between(0, len(among) - 1)]
        pool.remove(item)
        return item


def _corner_position(dice: _Dice, goes_out: bool) -> KingsCorner | None:
    """A table from a real game, with a hand improved card by card until it has a long turn."""
    game = KingsCorner.deal(dice.between(0, 10**9))
    for _ in range(dice.between(0, 30)):
        game = game if game.is_over else game.play(baseline(game.view()))
    pool = [*game.stock, *game.hands[0], *game.hands[1]]
    size = dice.between(2, 7) + (not goes_out)
    other = tuple(dice.take(pool) for _ in range(5))
    hand = [dice.take(pool) for _ in range(size)]

    def holding(cards: list[Card]) -> KingsCorner:
        stock = tuple(card for card in pool if card not in cards)
        return KingsCorner((tuple(cards), other), game._piles, stock, 0, True, False)

    wanted = 0 if goes_out else dice.between(1, 2)
    left = cards_left_at_best(holding(hand).view())
    for _ in range(150):
        if left <= wanted:
            return holding(hand) if (left == 0) == goes_out and size - left >= 2 else None
        trial = list(hand)
        dropped = dice.take(trial)
        trial.append(dice.take(list(pool)))
        if (trial_left := cards_left_at_best(holding(trial).view())) <= left:
            pool.remove(trial[-1])
            pool.append(dropped)
            hand, left = trial, trial_left
    return None


def _way_position(dice: _Dice) -> KingsWay | None:
    """Chains laid backward into the columns, each started by a card of the waste or the stock."""
    pool = list(PACK)
    openers: list[Card] = []
    taken: list[Card] = []
    for _ in range(dice.between(1, 4)):
        openers.append(card := dice.take(pool, [c for c in pool if c.rank != ACE]))
        for _ in range(dice.between(2, 5)):
            if fitting := [other for other in pool if not building_rule(other, card)]:
                taken.append(card := dice.take(pool, fitting))
    columns: list[list[Card]] = [[] for _ in range(dice.between(4, 8))]
    for card in reversed(taken):
        dice.take([column for column in columns if len(column) < 5]).append(card)
    waste, stock = openers[:1], openers[1:]
    if stock and dice.between(0, 1) and (aces := [card for card in pool if card.rank == ACE]):
        # The last chain starts from the bottom of the waste, which an ace must earn.
        waste.insert(0, stock.pop())
        stock.insert(dice.between(0, len(stock)), dice.take(pool, aces))
    return KingsWay.setup(columns, waste, stock) if len(taken) >= 4 else None


def _plain_play_solves(puzzle: Puzzle) -> bool:
    step, position = puzzle._step(), puzzle.position
    while position.turn == 0 and not position.is_over:
        position = position.play(baseline(position.view()))
        if judge.is_reached(step, position, 0):
            return True
    return False


def make_puzzle(kind: str, number: int) -> Puzzle | None:
    dice = _Dice(number)
    position: Position | None
    position = (
        _way_position(dice) if kind == "way-ending" else _corner_position(dice, kind == "go-out")
    )
    if position is None:
        return None
    try:
        proof = prove(position, SEARCH_LIMIT)
    except TooLarge:
        return None
    if proof.odds > EASIEST_ODDS or (proof.cards_left > 0) != (kind == "shed-most"):
        return None
    puzzle = Puzzle(kind, number, position, proof.line, float(f"{proof.odds:.4g}"))
    return None if puzzle.level >= 3 and _plain_play_solves(puzzle) else puzzle
