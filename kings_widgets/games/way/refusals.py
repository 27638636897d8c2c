"""Why a move was refused, and what would fit, in a learner's words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kings_widgets.cards import ACE, QUEEN, Card, color_word, rank_word
from kings_widgets.core.moves import IllegalMove, Move
from kings_widgets.games.way.notation import REDEAL
from kings_widgets.words import count, listed

if TYPE_CHECKING:
    from kings_widgets.games.way.view import WayView


def wanted_on(card: Card) -> str:
    """``a red 5 or a red 7``."""
    ranks = [rank for rank in (card.rank - 1, card.rank + 1) if ACE <= rank <= QUEEN]
    return listed((f"a {color_word(not card.is_red)} {rank_word(rank)}" for rank in ranks), "or")


def refusal(view: WayView, move: Move, rule: str) -> IllegalMove:
    if rule == "game-over":
        return IllegalMove(rule, "This game is over, so no more cards can move.")
    if rule == "stock-aces-only":
        return _not_set_aside(view, move)
    if rule == "ace-choice":
        ace = view.waste[-1]
        message = f"The {ace.symbol} comes first: play {wanted_on(ace)} on it, or set it aside."
        return IllegalMove(rule, message, [ace], ["waste", "aces"])
    if not move.target:
        return IllegalMove(rule, _about_the_stock(view, rule), places=["stock"])
    card = view.tops[int(move.source) - 1]
    if card is None:
        message = f"Kings never move. Column {move.source} is cleared: take from another column."
        return IllegalMove(rule, message, places=[move.source])
    if rule == "draw-first":
        message = f"The waste is empty, so the {card.symbol} has nothing to go on. Draw first."
        return IllegalMove(rule, message, [card], [move.source, "stock"])
    onto = view.waste[-1]
    problem = {
        "no-wrap": f"Ranks don't wrap around, so the {card.symbol} can't go on the {onto.symbol}.",
        "one-apart": f"The {card.symbol} is not one above or below the {onto.symbol}.",
        "alternate-colors": f"The {card.symbol} is {card.color}, like the {onto.symbol}.",
    }[rule]
    message = f"{problem} A {onto.color} {rank_word(onto.rank)} takes {wanted_on(onto)}."
    return IllegalMove(rule, message, [card, onto], [move.source, "waste"])


def _not_set_aside(view: WayView, move: Move) -> IllegalMove:
    if move.source == "waste":
        card = view.waste[-1] if view.waste else None
        fate = "stays on the waste"
    else:
        card = view.tops[int(move.source) - 1]
        fate = "is in a column, so it can only go to the waste"
    message = "Only an ace just turned from the stock can be set aside."
    if card:
        message += f" The {card.symbol} {fate}."
    return IllegalMove("stock-aces-only", message, [card] if card else [], [move.source, "aces"])


def _about_the_stock(view: WayView, rule: str) -> str:
    if rule == "stock-empty":
        way_on = "Use your redeal" if REDEAL in view.legal_moves() else "Take a card from a column"
        return f"The stock is empty, so there is nothing to draw. {way_on}."
    if rule == "redeal-once":
        return "There is one redeal a game, and you have used it. Play on with what is left."
    if rule == "redeal-early":
        left = count(view.stock_size, "card")
        return f"The redeal waits until the stock is empty, and it still has {left}. Keep drawing."
    lack = "the waste is empty" if view.aces else "you have none"
    return f"The redeal brings back one waste card for each ace set aside, and {lack}."
