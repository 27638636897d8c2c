"""The explorer's list: each move with its reason and, once they are in, its figures."""

from __future__ import annotations

from kings_widgets.coach.ranking import Candidates, RankedMove
from kings_widgets.markup import Html, tag, with_cards

_WHOSE = {
    "expert": "The expert's hint",
    "beginner": "The beginner's hint",
    "expert beginner": "Hint at both levels",
}
_STANDINGS = {
    "equal": "Exactly as good as the first.",
    "close": "Too close to the first to call.",
    "ahead": "The estimate favors this over the hint.",
    "trade": "Next to the first, it trades cards cleared against the chance to win.",
}


def move_list(found: Candidates, ranking: list[RankedMove] | None, with_plan: bool) -> list[Html]:
    """The first is the expert's hint, before and after the figures come in."""
    ranked = {each.move: each for each in ranking or ()}
    hints = {hint.move: hint for hint in found.hints}
    rows = []
    for place, move in enumerate(ranked or hints):
        hint, figures = hints[move], ranked.get(move)
        whose = " ".join(["expert"] * (place == 0) + ["beginner"] * (hint is found.beginners))
        standing = _standing(figures) if figures and place else ""
        notes = [_cleared(figures) if figures else "", _STANDINGS.get(standing, "")]
        rows.append(
            tag(
                "button.kw-option",
                tag("span.kw-chance", _chance(figures)) if figures else "",
                tag("b.kw-whose", _WHOSE[whose]) if whose else "",
                with_cards(f"{hint.reason} {hint._plan * (with_plan and place == 0)}".strip()),
                tag("span.kw-small", " ".join(filter(None, notes))),
                type="button",
                data_command="move",
                data_value=move,
                data_preview=move,
                data_hint=whose or None,
                data_standing=standing or None,
                data_exact=figures is not None and not figures.margin,
            )
        )
    return rows


def _chance(move: RankedMove) -> str:
    """An estimate never looks exact, and nothing short of certain looks certain."""
    percent = round(100 * move.chance)
    if move.margin:
        return f"{percent}% ± {max(1, round(100 * move.margin))}"
    return f"{percent if move.chance in (0, 1) else min(99, max(1, percent))}%, exact"


def _cleared(move: RankedMove) -> str:
    if move.cleared is None:
        return ""
    value, margin = move.cleared
    figure = f"{value:.1f}\u00a0±\u00a0{max(0.1, margin):.1f}" if margin else f"exactly {value:.3g}"
    return f"Cards cleared by the end: {figure}."


def _standing(move: RankedMove) -> str:
    if move.is_close:
        return "close" if move.margin or any(lost.margin for lost in move._cost) else "equal"
    if any(lost.high < 0 for lost in move._cost):
        return "trade" if any(lost.low > 0 for lost in move._cost) else "ahead"
    return "behind"
