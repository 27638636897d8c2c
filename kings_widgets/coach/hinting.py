"""Hints, plans and the solver, for whichever game they are asked about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kings_widgets.coach.advice import Coach, Hint
from kings_widgets.games.catalog import require_position
from kings_widgets.games.corner.view import CornerView
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Position, View
from kings_widgets.words import suggestion

if TYPE_CHECKING:
    from kings_widgets.coach.way import Solution
    from kings_widgets.games.way.position import KingsWay

HINT_LEVELS = ("beginner", "expert")


def coach_for(view: View) -> Coach:
    # Imported on first use: the coaches build tables that a first lesson has no need of.
    if isinstance(view, CornerView):
        from kings_widgets.coach import corner

        return corner
    from kings_widgets.coach import way

    return way


def hint_level(level: object) -> str:
    if level not in HINT_LEVELS:
        raise ValueError(f"{level!r:.40} is not a hint level. {suggestion(level, HINT_LEVELS)}")
    return str(level)


def _view_of(game: Position | View) -> View:
    return game if isinstance(game, View) else require_position(game).view()


def hints(game: Position | View, level: str = "beginner") -> list[Hint]:
    """Every sensible move, best first, each with ``.move`` and ``.reason``. Hints never peek."""
    view, level = _view_of(game), hint_level(level)
    return coach_for(view).hints(view, level) if view.legal_moves() else []


def plan_turn(game: Position | View) -> list[Move]:
    """Kings in the Corner, after the draw: the plays that shed the most cards this turn."""
    from kings_widgets.coach import corner

    view = _view_of(game)
    if not isinstance(view, CornerView):
        raise TypeError("plan_turn is for Kings in the Corner. For King's Way, try hints or solve.")
    if not view.legal_moves():
        return []
    if not view.drawn:
        raise ValueError('A turn is planned after its draw: use plan_turn(game.play("draw")).')
    return corner.plan_turn(view)


def solve(game: KingsWay) -> Solution:
    """King's Way with every card known, hidden ones too: ``.winnable``, and ``.moves`` that win."""
    from kings_widgets.coach import way

    return way.solve(game)


def cards_left_at_best(view: CornerView) -> int:
    """The smallest that the hand can get this turn, once the draw is made."""
    return len(view.hand) - sum(move.source in view.hand for move in plan_turn(view))
