"""The ways that King's Way is played."""

from dataclasses import dataclass
from typing import Any

from kings_widgets.core.options import Option, Rules

_OPTIONS = {
    "face_up": Option(
        "How many cards of each column are dealt face up?",
        {1: "Only the top one", 4: "All but the deepest"},
        {1: "one card up", 4: "four cards up"},
    ),
    "redeal": Option(
        "In the redeal, which card comes back first?",
        {"oldest-first": "The one at the very bottom", "newest-first": "The one nearest the top"},
        {"oldest-first": "oldest redealt first", "newest-first": "newest redealt first"},
    ),
}
_EDITIONS: dict[str, dict[str, Any]] = {
    "novel-games": {},
    "pysol": {"face_up": 4, "redeal": "newest-first"},
}


@dataclass(frozen=True)
class WayRules(Rules):
    _options = _OPTIONS
    _editions = _EDITIONS

    face_up: int = 1
    redeal: str = "oldest-first"


STANDARD = WayRules()
