"""The game in words: the diagram, the log and the status line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kings_widgets.cards import CARDS, Cards
from kings_widgets.games.corner.notation import CORNERS, PASS, PLACE_WORDS
from kings_widgets.games.moves import DRAW, Move
from kings_widgets.games.protocol import seat_names
from kings_widgets.words import acts, count

if TYPE_CHECKING:
    from kings_widgets.games.corner.view import CornerView

COMPASS = (("NW", "N", "NE"), ("W", "stock", "E"), ("SW", "S", "SE"))


def in_order(hand: Cards) -> Cards:
    return tuple(sorted(hand, key=lambda card: (-card.rank, card.is_red, card.suit)))


def status(view: CornerView, names: Sequence[str]) -> str:
    if view.winner is not None:
        return f"{acts(names[view.winner], 'win')}!"
    if view.is_over:
        return "Standstill: nobody can play, so nobody wins. Deal again."
    name = names[view.turn]
    whose = "Your turn" if name == "You" else f"{name}'s turn"
    if view.seat != view.turn:
        return whose
    if not view.drawn:
        return f"{whose}: draw a card"
    return f"{whose}: play cards, or end the turn"


def mover_words(view: CornerView, move: Move) -> str:
    """``5♥``, or ``9♥ pile``."""
    if move.source in view.piles:
        return f"{view.piles[move.source][0].symbol} pile"
    return CARDS[move.source].symbol


def landing_words(view: CornerView, move: Move) -> str:
    if pile := view.piles[move.target]:
        return f"onto the {pile[-1].symbol}"
    return f"to the {PLACE_WORDS[move.target]} {'corner' if move.target in CORNERS else 'gap'}"


def narrate(view: CornerView, move: Move, names: Sequence[str]) -> str:
    name = names[view.turn]
    if move == DRAW:
        return f"{acts(name, 'draw')} a card"
    if move == PASS:
        return f"{acts(name, 'end')} the turn"
    verb = "move" if move.source in view.piles else "play"
    return f"{acts(name, verb)} the {mover_words(view, move)} {landing_words(view, move)}"


def diagram(view: CornerView) -> str:
    cells = {place: f"{place}: {' '.join(pile) or '-'}" for place, pile in view.piles.items()}
    cells["stock"] = f"stock: {view.stock_size}"
    widths = [max(len(cells[row[column]]) for row in COMPASS) for column in range(3)]
    lines = [
        "    ".join(cells[p].ljust(w) for p, w in zip(row, widths, strict=True)).rstrip()
        for row in COMPASS
    ]
    names = seat_names(view.players, you=None)
    for seat, size in enumerate(view.hand_sizes):
        shown = " ".join(in_order(view.hand)) if seat == view.seat else ""
        lines.append(f"{names[seat]}: {shown or count(size, 'card')}")
    return "\n".join([*lines, status(view, names)])
