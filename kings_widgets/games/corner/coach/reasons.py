"""Hints in words. Each claim is one sentence, and a reason says nothing else."""

from collections.abc import Iterable

from kings_widgets.cards import color_word, rank_word
from kings_widgets.core.advice import Claim
from kings_widgets.core.moves import Move
from kings_widgets.games.corner.coach.lines import fills_gap
from kings_widgets.games.corner.notation import SIDES
from kings_widgets.games.corner.rules import plays
from kings_widgets.games.corner.view import CornerView
from kings_widgets.words import count, symbols

# The first card of a claim gives {card}, its own {kind}, and the kinds {above} and {below} it.
SENTENCES = {
    "draw": "Draw a card.",
    "end": "End your turn.",
    "draw-to-end": "Draw to end your turn.",
    "pile-onto": "Move the {card} pile onto the {last}.",
    "pile-to-corner": "Move the {card} pile to a corner.",
    "card-onto": "Play your {card} on the {last}.",
    "card-to-corner": "Start a corner with your {card}.",
    "card-to-gap": "Put your {card} in the gap.",
    "hopes-for": "A {above} would give your stuck {card} a place.",
    "none-stuck": "None of your cards is stuck, so this may be your turn to go out.",
    "cannot-go-out": "You can't go out yet: your {card} is stuck.",
    "denies": "If someone holds a {below}, playing your {card} would give them a place for it.",
    "no-play": "None of your cards fits, and no pile can move.",
    "opens-gap": "That opens a gap.",
    "gap-frees": "That opens a gap for your stuck {card}.",
    "gap-takes": "That opens a gap for your {card}.",
    "no-place": "It is stuck, with no {above} in sight.",
    "one-place-for-two": "It is stuck: two {kind}s are in sight, and only one {above}.",
    "lowest-stuck": "Of your {number} stuck cards, it leaves the least room to build.",
    "plugs-gap": "Then nobody else gets that gap.",
    "king-owed": "By these rules, you can't end your turn until you do.",
    "play-owed": "The stock is gone, so you owe a play.",
    "pile-follows": "The {card} pile can then move onto it, which opens a gap.",
    "leads-to-pile": "That builds down toward a place for the {card} pile.",
    "card-follows": "Your {card} follows.",
    "offers-nothing": "Nobody else can put anything on it.",
    "beats-twin": "If someone holds the other {kind}, they could take that place first.",
    "leaves": "This turn leaves you with {cards_left}.",
    "goes-out": "You can go out this turn!",
    "last-card": "That is your last card!",
    "keeps": "The plan: keep your {cards} for now, since you can't go out this turn.",
}
_KEEPS_MANY = "The plan: keep {size} cards that fit, since you can't go out this turn."
_MOST_NAMED = 3


def _sentence(claim: Claim) -> str:
    slots: dict[str, object] = {"cards": symbols(claim.cards), "size": len(claim.cards)}
    for number in claim.numbers:
        slots |= {"number": number, "cards_left": count(number, "card")}
    for card in claim.cards[:1]:
        other = color_word(not card.is_red)
        slots |= {
            "card": card.symbol,
            "last": claim.cards[-1].symbol,
            "kind": f"{card.color} {rank_word(card.rank)}",
            "above": f"{other} {rank_word(card.rank + 1)}",
            "below": f"{other} {rank_word(card.rank - 1)}",
        }
    form = _KEEPS_MANY if len(claim.cards) > _MOST_NAMED else SENTENCES[claim.kind]
    return form.format_map(slots)


def in_words(claims: Iterable[Claim]) -> str:
    return " ".join(map(_sentence, claims))


def nudge(view: CornerView, move: Move) -> str:
    if not view.drawn:
        return "How does a turn start?"
    if move == view._turn_ender:
        can_play = any(plays(view.hand, view.piles))
        return "You don't have to play all that fits." if can_play else "Does anything fit?"
    if move.source in SIDES:
        return "A whole pile can move."
    if fills_gap(view, move):
        return "There is a gap. Which card should get it?"
    if not view.piles[move.target]:
        return "You can start a corner."
    return "A card in your hand fits on a pile."
