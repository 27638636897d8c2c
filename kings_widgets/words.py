"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable
from typing import Any

from kings_widgets.cards import Card


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def symbols(cards: Iterable[Card]) -> str:
    return listed(card.symbol for card in cards)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def folded(name: Any) -> Any:
    """A name as it is looked up, however it was typed. Anything else stays as it is."""
    return name.strip().lower() if isinstance(name, str) else name


def slug(text: str) -> str:
    """``Must I play?`` as ``must-i-play``."""
    return re.sub(r"\W+", "-", text.lower()).strip("-")


def suggestion(word: object, known: Iterable[str]) -> str:
    """What to write in place of a misspelled word."""
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(folded(str(word))[:80], choices, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from {listed(choices, 'or')}."


def acts(name: str, verb: str) -> str:
    """``You draw``, or ``Player 2 draws``."""
    return f"{name} {verb}" if name == "You" else f"{name} {verb}{'es' * verb.endswith('s') or 's'}"
