"""Every sensible move, best first, with its reason and the line that follows it."""

from kings_widgets.core.advice import Hint
from kings_widgets.core.moves import DRAW, Move
from kings_widgets.games.corner.coach import reasons
from kings_widgets.games.corner.coach.expert import expert_line, score_of_stopping
from kings_widgets.games.corner.coach.lines import after, distinct_moves, plan_turn
from kings_widgets.games.corner.coach.reasons import cards_shed
from kings_widgets.games.corner.view import CornerView
from kings_widgets.words import folded, suggestion

PLANNERS = {"beginner": plan_turn, "expert": expert_line}


def _end_of(view: CornerView, line: list[Move]) -> CornerView:
    for move in line:
        view = after(view, move) if move.target else view
    return view


def _ranked_lines(view: CornerView, level: str) -> list[list[Move]]:
    planner = PLANNERS[level]
    best = planner(view) or [view._turn_ender]
    others = [
        [move, *planner(after(view, move))] if move.target else [move]
        for move in distinct_moves(view)
        if move != best[0]
    ]

    def worth(line: list[Move]) -> tuple[float, int]:
        if level == "expert":
            return score_of_stopping(_end_of(view, line)), -len(line)
        return cards_shed(line), -len(line)

    return [best, *sorted(others, key=worth, reverse=True)]


def _reason(view: CornerView, line: list[Move], best: list[Move], level: str, most: int) -> str:
    if line == [view._turn_ender]:
        holds = line == best and most
        return reasons.holding_reason(view) if holds else reasons.passing_reason(view, most)
    remark = reasons.tally(view, line, most)
    if level == "expert" and most < len(view.hand):
        # The expert is not out to shed the most, so a count would mislead.
        end = _end_of(view, line)
        kept = reasons.kept_card(end)
        remark = f"Keep your {kept.symbol} back this turn." if kept else ""
        if line[0].source in _end_of(view, best).hand:
            remark = reasons.drawback(end, line[0]) or remark
    return f"{reasons.play_reason(view, line)} {remark}".rstrip()


def hints(view: CornerView, level: str, against: str | None = None) -> list[Hint]:
    """A beginner's hints shed the most cards. An expert's are what the expert bot would do."""
    level = folded(level)
    if level not in PLANNERS:
        raise ValueError(f"{level!r:.40} is not a level of hint. {suggestion(level, PLANNERS)}")
    if not view.drawn:
        return [Hint(DRAW, reasons.DRAW_REASON, reasons.nudge(view, DRAW), (DRAW,))]
    most, lines = cards_shed(plan_turn(view)), _ranked_lines(view, level)
    return [
        Hint(
            move=line[0],
            reason=_reason(view, line, lines[0], level, most),
            nudge=reasons.nudge(view, line[0]),
            line=tuple(line),
        )
        for line in lines
    ]
