"""A position without suits, as two families of cards that never meet.

Building flips both the color and the rank's parity, so a pile stays within one family.
A family has two cards of each rank.
"""

from typing import NamedTuple

from kings_widgets.games.corner.notation import CORNERS, SIDES
from kings_widgets.games.corner.rules import family_of
from kings_widgets.games.corner.view import CornerView

Span = tuple[int, int]  # A pile's highest and lowest ranks.


class Family(NamedTuple):
    """One family's cards in the player's hand and on the table."""

    hand: int  # Two bits a rank, which count the cards held.
    sides: tuple[Span, ...]
    corners: tuple[int, ...]  # The lowest rank in each.


Families = tuple[Family, Family]


def one(rank: int) -> int:
    """A hand of one card."""
    return 1 << 2 * rank


def ranks_in(hand: int) -> list[int]:
    """The rank of each card, highest first."""
    ranks = []
    while hand:
        rank = (hand.bit_length() - 1) >> 1
        ranks.append(rank)
        hand -= 1 << 2 * rank
    return ranks


def families(view: CornerView) -> Families:
    def gather(family: int) -> Family:
        piles = {p: pile for p, pile in view.piles.items() if pile and family_of(pile[0]) == family}
        return Family(
            sum(one(card.rank) for card in view.hand if family_of(card) == family),
            tuple(sorted((piles[p][0].rank, piles[p][-1].rank) for p in SIDES if p in piles)),
            tuple(sorted(piles[p][-1].rank for p in CORNERS if p in piles)),
        )

    return gather(0), gather(1)
