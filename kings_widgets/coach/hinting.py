"""Hints, for whichever game they are asked about."""

from __future__ import annotations

from kings_widgets.core.advice import Coach, Hint
from kings_widgets.core.game import game_of, require_position
from kings_widgets.core.protocol import Position, View
from kings_widgets.words import folded, suggestion

HINT_LEVELS = ("beginner", "expert")


def coach_for(view: View) -> Coach:
    return game_of(view).coach()


def hint_level(level: object) -> str:
    if folded(level) not in HINT_LEVELS:
        raise ValueError(f"{level!r:.40} is not a hint level. {suggestion(level, HINT_LEVELS)}")
    return str(folded(level))


def hints(game: Position | View, level: str = "beginner") -> list[Hint]:
    """Every sensible move, best first, each with ``.move`` and ``.reason``. Hints never peek."""
    view = game if isinstance(game, View) else require_position(game).view()
    level = hint_level(level)
    return coach_for(view).hints(view, level, None) if view.legal_moves() else []
