"""Cards without their suits, numbered so that two fit exactly when they are one apart.

Building flips both the color and the parity of the rank, so the cards form two families that
never meet. A card's kind is its rank, plus 16 in the second family.
"""

from collections.abc import Iterable

from kings_widgets.cards import ACE, DECK, KING, QUEEN, Card
from kings_widgets.games.way.view import WayView

KINDS = 32
NOTHING = 30  # An empty column or waste. No card is one apart from it.
COPIES = 4
CARD_WORTH = 0.04  # What the expert would give for one more card cleared, as a share of a win.
FAMILIES = (range(ACE, QUEEN + 1), range(16 + ACE, 16 + QUEEN + 1))
ACES = frozenset(family[0] for family in FAMILIES)

KIND: dict[Card | None, int] = {
    card: card.rank + 16 * ((card.rank + card.is_red) % 2) for card in DECK if card.rank != KING
}
KIND[None] = NOTHING

_PACK = [COPIES * any(kind in family for family in FAMILIES) for kind in range(KINDS)]


def kinds(cards: Iterable[Card | None]) -> list[int]:
    return [KIND[card] for card in cards]


def rank_of(kind: int) -> int:
    return kind % 16


def unseen_counts(view: WayView) -> list[int]:
    """For each kind, how many cards of the two decks have not been seen."""
    counts = _PACK.copy()
    for cards in (*view.face_up, view.waste, view.aces, view._remembered):
        for card in cards:
            counts[KIND[card]] -= 1
    return counts
