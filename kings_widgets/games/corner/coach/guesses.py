"""Guesses at the hidden cards, for opponents who play every card that they can."""

import math
import random
from collections.abc import Iterator

from kings_widgets.cards import DECK, KING, Card
from kings_widgets.games.corner.coach.quick import single
from kings_widgets.games.corner.position import HAND_SIZE
from kings_widgets.games.corner.view import CornerView

RULED_OUT = 0.001  # Not zero, since a real opponent may be keeping cards back.


def _likelihood(view: CornerView, card: Card, turns_ago: int) -> float:
    """How likely an opponent is to have been left with this card, compared with others.

    The factors are rates counted in games between play-everything bots.
    """
    if card.rank == KING:
        return RULED_OUT
    above = single(card) << 2
    if any(pile and single(pile[-1]) == above for pile in view.piles.values()):
        # It would have been played, unless its place has opened since.
        return RULED_OUT + 0.26 * (turns_ago - 1) + 0.19 * view.played
    had_a_place = any(single(other) == above for pile in view.piles.values() for other in pile)
    return (0.78 if had_a_place else 1.0) * (1.2 - 0.02 * card.rank)


def guesses(view: CornerView, batch: int, count: int) -> Iterator[tuple[list[int], list[int]]]:
    """The other hands in the order of play, and the stock with its next card last."""
    seen = {*view.hand, *(card for pile in view.piles.values() for card in pile)}
    unseen = [card for card in DECK if card not in seen]
    cards = [single(card) for card in unseen]
    seats = [(view.seat + step) % view.players for step in range(1, view.players)]
    whole_deck = len(unseen) == view.stock_size + sum(view.hand_sizes[seat] for seat in seats)
    draws = len(DECK) - 4 - HAND_SIZE * view.players - view.stock_size
    draws_last = view.rules.draw == "end"
    turns_over = draws - (view.drawn and not draws_last)
    turns_ago = {seat: (view.seat - seat) % view.players for seat in seats}
    # Nothing is known of a hand before its first turn, or in a made-up position.
    known = [seat for seat in seats if whole_deck and turns_ago[seat] <= turns_over]
    likelihoods = {
        seat: [
            _likelihood(view, card, turns_ago[seat]) if seat in known else 1.0 for card in unseen
        ]
        for seat in seats
    }
    # Nor of a card that was drawn to end a turn.
    just_drew = known if draws_last and view.stock_size else []
    chance = random.Random(batch).random
    for _ in range(count):
        left, hands = list(range(len(cards))), {}
        for seat in reversed(seats):
            # The smallest of these keys are a weighted sample without replacement.
            weights, size = likelihoods[seat], view.hand_sizes[seat] - (seat in just_drew)
            keys = [-math.log(1 - chance()) / weight for weight in weights]
            left.sort(key=keys.__getitem__)
            hands[seat] = sum(cards[index] for index in left[:size])
            del left[:size]
        left.sort(key=lambda _: chance())
        for seat in just_drew:
            hands[seat] += cards[left.pop()]
        yield [hands[seat] for seat in seats], [cards[index] for index in left[: view.stock_size]]
