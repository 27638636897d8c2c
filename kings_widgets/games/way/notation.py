"""Places, and the text of a move."""

from collections.abc import Sequence

from kings_widgets.cards import KING, Card, find_card
from kings_widgets.core.moves import DRAW, Move, not_a_move, split_move
from kings_widgets.words import listed

COLUMNS = ("1", "2", "3", "4", "5", "6", "7", "8")
COLUMN_HEIGHT = 5
REDEAL = Move("redeal")
SET_ASIDE = Move("waste>aces")
TAKES = tuple(Move(f"{column}>waste") for column in COLUMNS)
NOTHING_ON_A_COLUMN = "Nothing is ever put on a column. Cards only leave it, for the waste."

_EXAMPLES = "draw, 3>waste (column 3's top card), 8S on 9H, waste>aces or redeal"


def parse_move(text: str, tops: Sequence[Card | None] = (), onto: Card | None = None) -> Move:
    """A card may stand for the place that it tops. ``onto`` is the waste's top card."""
    parts = [part.lower() for part in split_move(text, _EXAMPLES)]
    if len(parts) == 1:
        if parts[0] in (DRAW, REDEAL):
            return Move(parts[0])
        raise not_a_move(text, _EXAMPLES)
    source, target = parts
    if card := find_card(source):
        source = "waste" if card == onto and target == "aces" else _column_of(card, tops)
    if card := find_card(target):
        _check_landing(card, tops, onto)
        target = "waste"
    if source not in (*COLUMNS, "waste"):
        problem = f"{source!r:.40} is not a column (1 to 8), a card or the waste."
    elif target in COLUMNS:
        problem = f"{target!r} is a column. {NOTHING_ON_A_COLUMN}"
    elif target not in ("waste", "aces") or source == target:
        problem = f"{target!r:.40} is not a place where that card could go."
    else:
        return Move(f"{source}>{target}")
    raise ValueError(f"{problem} Moves look like {_EXAMPLES}.")


def _column_of(card: Card, tops: Sequence[Card | None]) -> str:
    columns = [column for column, top in zip(COLUMNS, tops, strict=True) if top == card]
    if card.rank == KING:
        raise ValueError(f"Kings never move, so the {card.symbol} stays where it is.")
    if not columns:  # The same words whether it is covered or hidden, which gives nothing away.
        raise ValueError(f"The {card.symbol} is not on top of a column, so it can't be taken.")
    if len(columns) > 1:
        moves = listed((f"{column}>waste" for column in columns), "or")
        raise ValueError(f"The {card.symbol} tops columns {listed(columns)}. Say which: {moves}.")
    return columns[0]


def _check_landing(card: Card, tops: Sequence[Card | None], onto: Card | None) -> None:
    if card == onto:
        return
    if card in tops or card.rank == KING:
        raise ValueError(f"The {card.symbol} is in a column. {NOTHING_ON_A_COLUMN}")
    there = f"the {onto.symbol} is" if onto else "the waste is empty"
    raise ValueError(f"The {card.symbol} is not on top of the waste: {there}.")
