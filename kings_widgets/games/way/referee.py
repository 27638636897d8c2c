"""The questions that the referee takes on King's Way, and the words of the answers."""

from __future__ import annotations

from typing import cast

from kings_widgets.cards import ACE, CARDS, DECK, KING, find_card
from kings_widgets.core.moves import DRAW, IllegalMove, Move, split_move
from kings_widgets.core.refereeing import (
    Fact,
    Form,
    Prompt,
    Query,
    Refereeing,
    Sighting,
    Site,
    World,
)
from kings_widgets.games.way import sightings
from kings_widgets.games.way.editions import WayRules
from kings_widgets.games.way.notation import (
    COLUMNS,
    NOTHING_ON_A_COLUMN,
    REDEAL,
    SET_ASIDE,
    parse_move,
)

_COLUMN = Site(
    "", "From a column", "Tap its top card", True, "whole", note=NOTHING_ON_A_COLUMN, emblem="crown"
)
_SITES = {
    **{column: _COLUMN._replace(name=f"Column {column}") for column in COLUMNS},
    "stock": Site("Stock", "Stock", note="No card can be moved to the stock.", asks=DRAW),
    "waste": Site("Waste", "Waste", "Tap its top card", True, "whole", "an empty waste"),
    "aces": Site("Ace pile", "Ace pile", vacant="the ace pile", emblem="ace"),
}
_FACTS = {
    "stock": Fact("Any cards in the stock?", "the stock has cards", "the stock is empty"),
    "turned_ace": Fact(
        "Is an ace from the stock waiting?",
        "an ace was just turned from the stock",
        "no ace from the stock is waiting",
    ),
    "redealt": Fact("Used the redeal?", "you have used the redeal", "the redeal is unused"),
    "aces": Fact("Any aces set aside?", "an ace is set aside", "no ace is set aside"),
    "waste": Fact("Any cards in the waste?", "the waste has cards", "the waste is empty"),
}
_QUERIES = {
    DRAW: Query("Draw now", "stock"),
    REDEAL: Query("Redeal", "stock"),
    SET_ASIDE: Query("Set an ace aside", "aces"),
    sightings.MOVE_KING: Query("Move a king", "1"),
}
# For a refusal whose own words may tell of cards that were made up.
_WITH_NO_CARD = {
    "ace-choice": "A turned ace comes first: play a 2 of the other color on it, or set it aside.",
    "stock-empty": "The stock is empty, so there is nothing to draw.",
    "redeal-early": "The redeal waits until the stock is empty.",
    "kings-stay": "Kings never move. A column that is down to its king is cleared.",
}
_ONLY_STOCK_ACES = "Only an ace just turned from the stock can be set aside."


def _card(card: str = "", onto: str = "") -> tuple[Sighting, Move]:
    laid = {"1": card, "waste": onto}
    seen = {place: (CARDS[pick],) for place, pick in laid.items() if pick in CARDS}
    return seen, Move("1>aces" if onto == "aces" else "1>waste")


_PROMPTS = (
    Prompt("Tap the card that you want to take from a column"),
    Prompt("Tap the waste's top card, or:", {"waste": "An empty waste", "aces": "The ace pile"}),
)


def _read(seen: Sighting, text: str) -> tuple[Sighting, Move]:
    parts, laid = split_move(text, "8S on 9H, draw or redeal"), dict(seen)
    if len(parts) == 1:
        return seen, parse_move(text)
    (source, target), (card, onto) = parts, map(find_card, parts)
    sightings.check({"named": tuple(filter(None, (card, onto)))})
    if onto:
        if (top := laid.setdefault("waste", (onto,))[-1]) != onto:
            raise ValueError(f"The waste shows the {top.symbol}, not the {onto.symbol}.")
        target = "waste"
    if card:
        order = [*COLUMNS, "waste"] if target == "ACES" else COLUMNS
        places = [place for place in order if card in seen.get(place, ())]
        # An ace that is to go aside is most likely the one on the waste.
        order = ["waste", *COLUMNS] if target == "ACES" and card.rank == ACE else COLUMNS
        places += [place for place in order if place not in seen]
        if not places:
            raise ValueError(f"The {card.symbol} is not on top of a column.")
        source = places[0]
        laid[source] = (card,)
    return laid, parse_move(f"{source}>{target}")


def _reason(seen: Sighting, asked: Move, world: World, refusal: IllegalMove | None) -> str:
    if refusal is not None:
        if refusal.rule == "stock-aces-only" and world.move.source not in seen:
            return _ONLY_STOCK_ACES
        return _WITH_NO_CARD.get(refusal.rule, refusal.message)
    words = world.position.view()._why_legal(world.move)[1]
    if asked == REDEAL:
        is_oldest = cast(WayRules, world.position.rules).redeal == "oldest-first"
        words += " Take a card from the bottom of the waste for each ace, and draw the "
        words += f"{'oldest' if is_oldest else 'newest'} of them first."
    return words


REFEREEING = Refereeing(
    sites=_SITES,
    rows=(COLUMNS[:4], COLUMNS[4:], ("stock", "waste", "aces")),
    cards=tuple(card for card in DECK if card.rank != KING),
    forms={"card": Form("A card", _PROMPTS, _card)},
    queries=_QUERIES,
    facts=_FACTS,
    example="8S on 9H",
    check=sightings.check,
    read=_read,
    worlds=sightings.worlds,
    reason=_reason,
    premise=lambda _: "The game is still going.",
)
