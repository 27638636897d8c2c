"""Why a move was refused, and what would fit, in a learner's words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kings_widgets.cards import CARDS, KING, Card, color_word, rank_word
from kings_widgets.core.moves import IllegalMove, Move
from kings_widgets.core.options import edition_title
from kings_widgets.games.corner.notation import PLACE_WORDS
from kings_widgets.games.corner.rules import broken_rule, gaps, place_of, plays, waiting_king
from kings_widgets.words import listed

if TYPE_CHECKING:
    from kings_widgets.games.corner.view import CornerView

_ABOUT_THE_TURN = {
    "game-over": "This game is over, so no more cards can move.",
    "stock-empty": "The stock is empty, so there is no draw. Play goes on with the cards in hand.",
    "draw-once": "You draw just one card a turn. Now play what you like, then end your turn.",
    "draw-first": "Every turn starts with a draw. Take a card from the stock first.",
    "draw-last": "Here a turn ends with a draw. Take a card from the stock, and the turn is over.",
}
# By rule, what the editions that lack it do.
_ELSEWHERE = {
    "draw-once": "the one draw comes last",
    "draw-first": "this is legal, since the draw comes last",
    "draw-last": "the draw comes first, and a turn ends like this",
    "king-to-corner": "a king may wait",
    "fill-gap": "a gap may stay",
}


def takes(card: Card) -> str:
    wanted = f"{color_word(not card.is_red)} {rank_word(card.rank - 1)}"
    return f"A {card.color} {rank_word(card.rank)} takes a {wanted}."


def home_of(card: Card) -> str:
    """Where a card, or the pile that it leads, could go."""
    if card.rank == KING:
        return "in an empty corner"
    return f"on a {color_word(not card.is_red)} {rank_word(card.rank + 1)}"


def _editions_that_allow(view: CornerView, move: Move) -> Iterator[str]:
    for name in view.rules._editions:
        rules = view.rules._read(name)
        # The same moment of a turn there: where the draw comes first, it has been made.
        there = replace(view, rules=rules, drawn=view.drawn or rules.draw == "end")
        is_ending = view.drawn and move == view._turn_ender
        if broken_rule(there, there._turn_ender if is_ending else move) is None:
            yield edition_title(name)


def refusal(view: CornerView, move: Move, rule: str) -> IllegalMove:
    plain = plain_refusal(view, move, rule)
    if rule not in _ELSEWHERE or not (names := list(_editions_that_allow(view, move))):
        return plain
    aside = f"In the {listed(names)} edition{'s' * (len(names) > 1)} {_ELSEWHERE[rule]}."
    return IllegalMove(rule, f"{plain.message} {aside}", plain.cards, plain.places)


def plain_refusal(view: CornerView, move: Move, rule: str) -> IllegalMove:
    if rule in _ABOUT_THE_TURN:
        places = [] if rule == "game-over" else ["stock"]
        return IllegalMove(rule, _ABOUT_THE_TURN[rule], places=places)
    if rule == "king-to-corner" and (king := waiting_king(view)):
        what = f"{king[0].symbol}{' pile' * (len(view.piles.get(king[1], ())) > 1)}"
        message = f"Here a king can't wait. Move the {what} to a corner before you end your turn."
        return IllegalMove(rule, message, [king[0]], [king[1]])
    if rule == "fill-gap":
        message = "Here a gap must be filled before the turn ends. Any card from your hand will do."
        return IllegalMove(rule, message, places=gaps(view.piles))
    if rule == "must-play":
        return _must_play(view)
    place = place_of(move.source, view.piles)
    if rule == "not-in-hand":
        card = CARDS[move.source]
        message = f"The {card.symbol} is not in your hand. Play a card that you hold, or a pile."
        return IllegalMove(rule, message, [card], ["hand"])
    if place is None:
        return _landing(view, CARDS[move.source], "hand", move.target, rule)
    if rule == "empty-pile":
        message = f"There is no pile in the {PLACE_WORDS[place]} to move. Pick a place with cards."
        return IllegalMove(rule, message, places=[place])
    lead = view.piles[place][0]
    if rule == "corner-stays":
        message = f"The {lead.symbol} and its pile stay in their corner. Only side piles move."
        return IllegalMove(rule, message, [lead], [place])
    if rule == "whole-pile":
        card = CARDS[move.source]
        message = (
            f"The {card.symbol} can't leave without the {lead.symbol}: a pile moves whole. "
            f"This one fits {home_of(lead)}."
        )
        return IllegalMove(rule, message, [card, lead], [place])
    return _landing(view, lead, place, move.target, rule)


def _must_play(view: CornerView) -> IllegalMove:
    play = next(plays(view.hand, view.piles))
    is_pile = play.source in view.piles
    card = view.piles[play.source][0] if is_pile else CARDS[play.source]
    message = (
        "With the stock empty, you must make a play if you have one. "
        f"The {card.symbol}{' pile' * is_pile} can move."
    )
    return IllegalMove("must-play", message, [card], [play.source if is_pile else "hand"])


def _landing(view: CornerView, card: Card, source: str, target: str, rule: str) -> IllegalMove:
    is_pile = len(view.piles.get(source, ())) > 1
    mover = f"The pile's highest card, the {card.symbol}," if is_pile else f"The {card.symbol}"
    cards = [card, *view.piles[target][-1:]]
    onto = cards[-1]
    if rule == "kings-only":
        message = f"Only a king starts a corner. {mover} fits {home_of(card)}."
    elif rule == "gap-from-hand":
        message = (
            f"A gap takes a card from your hand, not from the table. {mover} fits {home_of(card)}."
        )
    elif source == target:
        message = f"A pile can't go on itself. {mover} fits {home_of(card)}."
    elif rule == "ace-low":
        message = f"Aces are lowest, so nothing goes on the {onto.symbol}. "
        message += f"{mover} fits {home_of(card)}."
    elif rule == "one-lower":
        message = f"{mover} is not one lower than the {onto.symbol}. {takes(onto)}"
    else:
        message = f"{mover} is {card.color}, like the {onto.symbol}. {takes(onto)}"
    return IllegalMove(rule, message, cards, [source, target])
