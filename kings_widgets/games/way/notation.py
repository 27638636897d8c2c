"""Places, and the text of a move."""

from kings_widgets.core.moves import DRAW, Move, not_a_move, split_move

COLUMNS = ("1", "2", "3", "4", "5", "6", "7", "8")
COLUMN_HEIGHT = 5
REDEAL = Move("redeal")
SET_ASIDE = Move("waste>aces")
TAKES = tuple(Move(f"{column}>waste") for column in COLUMNS)
NOTHING_ON_A_COLUMN = "Nothing is ever put on a column. Cards only leave it, for the waste."

_EXAMPLES = "draw, 3>waste (column 3's top card), waste>aces or redeal"


def parse_move(text: str) -> Move:
    parts = [part.lower() for part in split_move(text, _EXAMPLES)]
    if len(parts) == 1:
        if parts[0] in (DRAW, REDEAL):
            return Move(parts[0])
        raise not_a_move(text, _EXAMPLES)
    source, target = parts
    if source not in (*COLUMNS, "waste"):
        problem = f"{source!r:.40} is not a column (1 to 8) or the waste."
    elif target in COLUMNS:
        problem = f"{target!r} is a column. {NOTHING_ON_A_COLUMN}"
    elif target not in ("waste", "aces") or source == target:
        problem = f"{target!r:.40} is not a place where that card could go."
    else:
        return Move(f"{source}>{target}")
    raise ValueError(f"{problem} Moves look like {_EXAMPLES}.")
