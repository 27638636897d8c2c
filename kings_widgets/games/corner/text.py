"""The game in words: the diagram, the log and the status line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kings_widgets.cards import CARDS, Cards
from kings_widgets.core.moves import DRAW, NEXT_DEAL, Move
from kings_widgets.core.protocol import seat_names
from kings_widgets.games.corner.notation import CORNERS, PASS, PLACE_WORDS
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
    if view._turn_ender == DRAW:
        return f"{whose}: play cards, then draw"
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
    if move == NEXT_DEAL:
        return "The next deal begins"
    if move == DRAW:
        ending = f" and {'end' if name == 'You' else 'ends'} the turn"
        return f"{acts(name, 'draw')} a card" + ending * (move == view._turn_ender)
    if move == PASS:
        return f"{acts(name, 'end')} the turn"
    verb = "move" if move.source in view.piles else "play"
    return f"{acts(name, verb)} the {mover_words(view, move)} {landing_words(view, move)}"


def why_legal(view: CornerView, move: Move) -> tuple[str, str]:
    if move == DRAW == view._turn_ender:
        return "draw-last", "Here a draw ends the turn, and nothing is left that you must play."
    if move == DRAW:
        return "draw-first", "While there is a stock, every turn starts with a draw."
    if move == PASS:
        if view.stock_size and "forced" in (view.rules.kings, view.rules.gaps):
            return "must-play", "There is a stock, and nothing is left that you must play."
        if view.stock_size:
            return "must-play", "While there is a stock, you never have to play."
        why = "you have made a play" if view.played else "you have no play to make"
        return "must-play", f"With no stock you must play if you can, but {why}."
    is_pile, onto = move.source in view.piles, view.piles[move.target]
    if onto:
        card = view.piles[move.source][0] if is_pile else CARDS[move.source]
        fit = f"The {card.symbol} is one lower than the {onto[-1].symbol}, and the other color."
        if is_pile:
            return "whole-pile", f"A pile goes where its highest card fits. {fit}"
        return "alternate-colors", f"{fit} Suits don't matter."
    if move.target in CORNERS:
        return "kings-only", "A king starts a corner, alone or at the head of a pile."
    return "gap-from-hand", "A gap takes any card from your hand."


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
