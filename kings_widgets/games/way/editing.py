"""Laying a position out in the editor, and the goal that some moves suggest."""

from kings_widgets.cards import DECK, KING
from kings_widgets.core.game import Editing
from kings_widgets.games.way.notation import COLUMNS
from kings_widgets.games.way.position import KingsWay

EDITING = Editing(
    blank=KingsWay.setup(["6S"], "5H"),
    spots=lambda _: {
        **{name: (f"Column {name}", ("columns", i)) for i, name in enumerate(COLUMNS)},
        **{place: (place.title(), (place, None)) for place in ("waste", "aces", "stock")},
    },
    flags={"turned_ace": "Ace just turned", "redealt": "Redeal used"},
    cards=tuple(card for card in DECK if card.rank != KING),
    decks=2,
    outcome=lambda start, end, _: {
        "cleared": end.cleared - start.cleared,
        "aces": len(end.aces) * (end.aces != start.aces),
        "redealt": end.redealt != start.redealt,
    },
)
