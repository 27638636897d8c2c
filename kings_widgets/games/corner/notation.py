"""Places, and the text of a move."""

from kings_widgets.cards import find_card
from kings_widgets.core.moves import DRAW, Move, not_a_move, split_move

SIDES = ("N", "E", "S", "W")
CORNERS = ("NE", "SE", "SW", "NW")
PLACES = SIDES + CORNERS
PLACE_WORDS = {
    "N": "north",
    "E": "east",
    "S": "south",
    "W": "west",
    "NE": "northeast",
    "SE": "southeast",
    "SW": "southwest",
    "NW": "northwest",
}
PASS = Move("pass")

_EXAMPLES = "draw, pass, 5H>N (a card to a place), 5H on 6S, or N>E (a pile to a place)"
_PLACE_LIST = ", ".join(PLACES)
_SPELLINGS = {word.upper(): place for place, word in PLACE_WORDS.items()} | {p: p for p in PLACES}


def find_place(text: object) -> str | None:
    return _SPELLINGS.get(text.strip().upper()) if isinstance(text, str) else None


def parse_move(text: str) -> Move:
    parts = split_move(text, _EXAMPLES)
    if len(parts) == 1:
        if parts[0].lower() in (DRAW, PASS):
            return Move(parts[0].lower())
        raise not_a_move(text, _EXAMPLES)
    source = find_place(parts[0]) or find_card(parts[0])
    target = find_place(parts[1]) or find_card(parts[1])
    if source is None:
        raise ValueError(
            f"{parts[0]!r:.40} is neither a card nor a place ({_PLACE_LIST}). "
            f"Moves look like {_EXAMPLES}."
        )
    if target is None:
        raise ValueError(
            f"{parts[1]!r:.40} is not a place ({_PLACE_LIST}) or a card. "
            f"Moves look like {_EXAMPLES}."
        )
    return Move(f"{source}>{target}")
