"""A stripped-down game on integers, for playing thousands of deals a second.

A hand has two bits for each rank of each family. A card is the mask of its two bits, so the card
that builds on it is ``card >> 2``. ``heads`` has each side's highest card, or 0 for a gap.
``wants`` has the card that fits on each side, and then on each corner that has been started.
"""

from collections.abc import Callable, Sequence

from kings_widgets.cards import KING, Card
from kings_widgets.games.corner.coach.families import Families, Family
from kings_widgets.games.corner.rules import family_of

FAMILY_BITS = 2 * (KING + 1)  # Rank 0 is what an ace wants, and nobody holds it.
ONES = sum(1 << bit for bit in range(0, 2 * FAMILY_BITS, 2))
KINGS = 3 << 2 * KING | 3 << 2 * KING + FAMILY_BITS

# Takes a hand, heads and wants. Changes the two lists and returns the hand that is left.
Policy = Callable[[int, list[int], list[int]], int]


def _mask(family: int, rank: int) -> int:
    return 3 << 2 * rank + family * FAMILY_BITS


def _unmask(card: int) -> tuple[int, int]:
    return divmod(card.bit_length() // 2 - 1, KING + 1)


def single(card: Card) -> int:
    """A hand of this one card. Hands add up."""
    return _mask(family_of(card), card.rank) & ONES


def pack(families: Families) -> tuple[int, list[int], list[int]]:
    sides = [(f, high, low) for f, family in enumerate(families) for high, low in family.sides]
    gaps = [0] * (4 - len(sides))
    heads = [_mask(f, high) for f, high, _ in sides] + gaps
    wants = [_mask(f, low - 1) for f, _, low in sides] + gaps
    wants += [_mask(f, low - 1) for f, family in enumerate(families) for low in family.corners]
    return families[0].hand | families[1].hand << FAMILY_BITS, heads, wants


def unpack(hand: int, heads: list[int], wants: list[int]) -> Families:
    sides: tuple[list[tuple[int, int]], ...] = ([], [])
    corners: tuple[list[int], ...] = ([], [])
    for place, want in enumerate(wants):
        if want:
            family, rank = _unmask(want)
            if place < 4:
                sides[family].append((_unmask(heads[place])[1], rank + 1))
            else:
                corners[family].append(rank + 1)
    second, first = divmod(hand, 1 << FAMILY_BITS)
    return (
        Family(first, tuple(sorted(sides[0])), tuple(sorted(corners[0]))),
        Family(second, tuple(sorted(sides[1])), tuple(sorted(corners[1]))),
    )


def _head_of_longest_run(hand: int) -> int:
    heads = held = (hand | hand >> 1) & ONES
    while longer := heads & (held := held << 2):
        heads = longer
    second, first = divmod(heads, 1 << FAMILY_BITS)
    higher = first if first.bit_length() >= second.bit_length() else heads
    return 3 << higher.bit_length() - 1


def _lay_kings(hand: int, wants: list[int]) -> int:
    while kings := hand & KINGS:
        king = 3 << (kings.bit_length() - 1 & ~1)
        hand -= king & ONES
        wants.append(king >> 2)
    return hand


def build(hand: int, wants: list[int]) -> int:
    """Lay every card that needs no gap."""
    if hand & KINGS:
        hand = _lay_kings(hand, wants)
    for place, want in enumerate(wants):
        while hand & want:
            hand -= want & ONES
            wants[place] = want = want >> 2
    return hand


def _move_pile(heads: list[int], wants: list[int]) -> bool:
    for side, head in enumerate(heads):
        if head & KINGS:
            wants.append(wants[side])
        elif head and head in wants:
            wants[wants.index(head)] = wants[side]
        else:
            continue
        heads[side] = wants[side] = 0
        return True
    return False


def play_all(hand: int, heads: list[int], wants: list[int]) -> int:
    """A turn of the play-everything bot."""
    while hand := build(hand, wants):
        while _move_pile(heads, wants):
            pass
        if 0 not in heads:
            break
        side, card = heads.index(0), _head_of_longest_run(hand)
        heads[side], wants[side] = card, card >> 2
        hand -= card & ONES
    return hand


def hoard(hand: int, heads: list[int], wants: list[int]) -> int:
    """Go out if playing everything does it, and otherwise play nothing."""
    return play_all(hand, heads[:], wants[:]) and hand


def play_for_gaps(hand: int, heads: list[int], wants: list[int]) -> int:
    """Play everything if that goes out or fills a gap, and otherwise play nothing."""
    new_heads, new_wants = heads[:], wants[:]
    left = play_all(hand, new_heads, new_wants)
    if left and new_heads == heads:
        return hand
    heads[:], wants[:] = new_heads, new_wants
    return left


def play_kings_and_for_gaps(hand: int, heads: list[int], wants: list[int]) -> int:
    """For where kings can't wait. One that heads a side opens a gap, so it moves anyway."""
    return play_for_gaps(_lay_kings(hand, wants), heads, wants)


def winner(
    hands: list[int],
    heads: list[int],
    wants: list[int],
    stock: list[int],
    policies: Sequence[Policy],
    seat: int,
    draws_last: bool = False,
) -> int | None:
    """Play on from the start of a seat's turn. Once the stock is gone, all play everything."""
    players, idle = len(hands), 0
    while idle < players:
        hand = hands[seat]
        if stock and draws_last:
            left = policies[seat](hand, heads, wants)
            left += stock.pop() if left else 0
        elif stock:
            left = policies[seat](hand + stock.pop(), heads, wants)
        else:
            left = play_all(hand, heads, wants)
            idle = idle + 1 if left == hand else 0
        if not left:
            return seat
        hands[seat] = left
        seat = (seat + 1) % players
    return None
