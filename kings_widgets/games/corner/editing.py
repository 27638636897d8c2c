"""Laying a position out in the editor, and the goal that some moves suggest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kings_widgets.cards import CARDS, DECK
from kings_widgets.core.game import Editing, Spot
from kings_widgets.core.moves import Move
from kings_widgets.games.corner.notation import PLACE_WORDS
from kings_widgets.games.corner.position import KingsCorner


def _spots(game: KingsCorner) -> dict[str, tuple[str, Spot]]:
    return {
        "hand": ("Student's hand", ("hands", 0)),
        **{f"seat{s}": (f"Player {s + 1}'s hand", ("hands", s)) for s in range(1, game.players)},
        **{place: (word.title(), ("piles", place)) for place, word in PLACE_WORDS.items()},
        "stock": ("Stock", ("stock", None)),
    }


def _outcome(start: KingsCorner, end: KingsCorner, moves: Sequence[Move]) -> dict[str, Any]:
    goal = {"played": " ".join(move.source for move in moves if move.source in CARDS)}
    moved = [pile for place, pile in start.piles.items() if pile[:1] != end.piles[place][:1]]
    for card, pile in ((old[0], new) for old in moved if old for new in end.piles.values()):
        if card in pile[1:]:
            goal["together"] = f"{pile[pile.index(card) - 1]} {card}"
        elif card in pile:
            goal["in_corner"] = card
    return goal | {"turn_ended": end.turn != start.turn}


def _for_seat_0(game: KingsCorner) -> KingsCorner:
    hands = game.hands[game.turn :] + game.hands[: game.turn]
    return replace(game, hands=hands, turn=0)


_BLANK = KingsCorner.setup(["KS", "JD 3C 8D"], stock="QD 2H 10D")
EDITING = Editing(_BLANK, _spots, {"drawn": "Has drawn"}, DECK, 1, _outcome, _for_seat_0)
