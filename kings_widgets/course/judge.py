"""How an attempt at a step stands: done, still open, or past saving."""

from __future__ import annotations

from collections.abc import Sequence

from kings_widgets.coach.baselines import baseline
from kings_widgets.course.lesson import Mistake, Step
from kings_widgets.games.corner.notation import PASS
from kings_widgets.games.moves import IllegalMove, Move
from kings_widgets.games.protocol import Position

SEARCH_LIMIT = 1500  # Positions. Keeps a move's answer quick; past it the step counts as open.


def after_replies(position: Position) -> Position:
    """The position once the lesson's opponents have had their turns."""
    while position.turn != 0 and not position.is_over:
        position = position.play(baseline(position.view()))
    return position


def replay(position: Position, own_moves: Sequence[str]) -> Position:
    for move in own_moves:
        position = after_replies(position).play(move)
    return position


def is_reached(step: Step, position: Position, turns_used: int) -> bool:
    """``turns_used`` counts the learner's turns that ended before the last move."""
    assert step.goal
    in_time = turns_used < step.goal.turns or step.goal.is_whole_game
    return in_time and step.goal.holds(step.position, position)


def is_out_of_reach(
    step: Step, position: Position, turns_used: int, limit: int = SEARCH_LIMIT
) -> bool:
    """True only when a search has tried everything and found no way to the goal."""
    assert step.goal
    if step.goal.is_whole_game:
        return False
    waiting = [(after_replies(position), turns_used)]
    seen = set(waiting)
    while waiting and len(seen) < limit:
        here, used = waiting.pop()
        if used >= step.goal.turns:
            continue
        for move in reversed(here.legal_moves()):
            there = here.play(move)
            if is_reached(step, there, used):
                return False
            state = after_replies(there), used + (move == PASS)
            if state not in seen:
                seen.add(state)
                waiting.append(state)
    return not waiting


def outcome_of(step: Step, mistake: Mistake) -> Position | IllegalMove:
    """Where a mistake's moves lead, or the refusal that its last one meets."""
    before = after_replies(replay(step.position, mistake.moves[:-1]))
    try:
        return before.play(mistake.moves[-1])
    except IllegalMove as refusal:
        return refusal


def answer_to_refusal(step: Step, move: Move, refusal: IllegalMove) -> str:
    """The step's own words for a refused move, if it saw that move coming."""
    for mistake in step.mistakes:
        if mistake.moves[-1:] == (move,):
            expected = outcome_of(step, mistake)
            if isinstance(expected, IllegalMove) and expected.rule == refusal.rule:
                return mistake.say
    return next((m.say for m in step.mistakes if m.rule == refusal.rule), "")


def answer_to_position(step: Step, position: Position) -> str:
    """The step's own words for a legal move that it expects to be the wrong one."""
    return next((m.say for m in step.mistakes if m.moves and outcome_of(step, m) == position), "")
