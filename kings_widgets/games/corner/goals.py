"""What a lesson's goal can ask for."""

from kings_widgets.cards import Cards, parse_cards
from kings_widgets.core.game import DRAWN, Condition, card_count
from kings_widgets.core.protocol import flag
from kings_widgets.games.corner.notation import CORNERS
from kings_widgets.games.corner.position import KingsCorner


def _on_table(game: KingsCorner, places: tuple[str, ...] | None = None) -> set[str]:
    return {card for p, pile in game.piles.items() if not places or p in places for card in pile}


def _together(cards: Cards, _: KingsCorner, now: KingsCorner) -> bool:
    return any(set(cards) <= set(pile) for pile in now.piles.values())


def _cards_left(most: int, _: KingsCorner, now: KingsCorner) -> bool:
    owes_a_draw = now.turn == 0 and not now.drawn
    return len(now.hands[0]) <= most and not owes_a_draw


GOALS = {
    "drawn": DRAWN,
    "cards_left": Condition(card_count, _cards_left),
    "played": Condition(parse_cards, lambda cards, _, now: set(cards) <= _on_table(now)),
    "kept": Condition(parse_cards, lambda cards, _, now: set(cards) <= set(now.hands[0])),
    "together": Condition(parse_cards, _together),
    "in_corner": Condition(parse_cards, lambda c, _, now: set(c) <= _on_table(now, CORNERS)),
    "turn_ended": Condition(flag, lambda wanted, _, now: (now.turn != 0) == wanted),
}
