"""The words for each claim that a reason can make."""

from collections.abc import Sequence

from kings_widgets.cards import Card
from kings_widgets.core.advice import Claim
from kings_widgets.words import count, listed, symbols

_FEW = 3
_MOST_NAMED = 8

# ``card`` and ``other`` are a claim's first two cards, and ``n`` and ``m`` its numbers.
SENTENCES = {
    "chain": "Take the {card}, and the {rest} can follow.",
    "clears": "The {card} clears its column.",
    "turns-up": "Taking the {card} turns up a new card.",
    "uncovers": "Taking the {card} uncovers the {other}.",
    "wins": "That wins the game!",
    "longer": "That is {n_cards} in a row, against {m} from the {other}.",
    "shorter": "But the {other} starts a chain of {m}.",
    "taller": "Its column has {n_cards} to dig through, and the {other}'s only {m}.",
    "lower": "But the {other} is on a taller column.",
    "scarcer": "Of the cards still to come, it fits on {n_or_none}, and the {other} on {m}.",
    "commoner": "But the {other} fits on fewer of the cards to come, so it is harder to take.",
    "scarce": "It fits on {only_n} of the cards still to come, so take it now.",
    "can-wait": (
        "The {card} hides nothing, and fits on {n_cards} still to come. "
        "Left there, it may link a chain."
    ),
    "could-wait": "But it hides nothing, and could wait for one of the {n} cards that it fits on.",
    "has-outs": "The {card} fits on {n_cards} still to come, so it can probably wait.",
    "comes-back": "The {card} can wait: the redeal gives you the {other}, which it fits on.",
    "spends-ace": "But then this ace earns no card in the redeal.",
    "fits-under": "The {card} fits on the {other} under the ace, too.",
    "buys": "Setting the {card} aside adds the {other} to your redeal.",
    "earns": "Setting the {card} aside earns you a card in the redeal.",
    "earns-nothing": "Set the {card} aside. The redeal is used up, so it earns nothing.",
    "then": "Next you can take the {all}.",
    "leaves": "But the {card} fits now, and may have a long wait.",
    "starts-waste": "The waste is empty, so draw a card to start it.",
    "nothing-fits": "No column's top card fits on the {card}, so draw.",
    "draws": "Draw, and leave the {card} for now.",
    "covers": "Drawing covers the {card}, while the {other} fits on it.",
    "next-draw": "The next card is the {card}, from the redeal.",
    "redeals": "The redeal brings back the {all}.",
    "still-fits": "You can still take the {card} after it.",
    "wins-more": "Assuming best play, it wins {n}% of the time, and the next best move {m}%.",
    "wins-less": "Assuming best play, it wins {n}% of the time, and the best move {m}%.",
    "clears-more": "Assuming best play, it clears the most cards on average.",
    "estimate": "The expert rates it highest, by an estimate from the cards still to come.",
}


def sentence(claim: Claim) -> str:
    card, other, *_ = (*(each.symbol for each in claim.cards), "", "")
    n, m, *_ = (*claim.numbers, 0, 0)
    return SENTENCES[claim.kind].format(
        card=card,
        other=f"other {other}" if other == card and claim.kind != "buys" else other,
        rest=_first_few(claim.cards[1:]),
        all=_first_few(claim.cards),
        n=n,
        m=m,
        n_cards=count(n, "card"),
        n_or_none=n or "none",
        only_n=f"only {n}" if n else "none",
    )


def _first_few(cards: Sequence[Card]) -> str:
    if len(cards) <= _MOST_NAMED:
        return symbols(cards) if cards else ""
    return listed([*(card.symbol for card in cards[:_FEW]), f"{len(cards) - _FEW} more"])
