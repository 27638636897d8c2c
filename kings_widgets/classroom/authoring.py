"""Help with writing a lesson: a starter file, a check, and a step's text from a position."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from kings_widgets.cards import CARDS
from kings_widgets.course import judge
from kings_widgets.course.catalog import find_lesson
from kings_widgets.course.fields import located, to_toml
from kings_widgets.files import FilePath, write_text
from kings_widgets.games.corner.notation import PASS
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Position
from kings_widgets.games.way.position import KingsWay
from kings_widgets.words import count


def new_lesson(path: FilePath) -> None:
    """Write a commented starter lesson. An existing file is never replaced."""
    if Path(path).exists():
        raise FileExistsError(f"{path} already exists, and was left alone. Choose another name.")
    write_text(path, (files(__package__) / "starter.toml").read_text(encoding="utf-8"))


def check(path: FilePath) -> str:
    """Prove that each position is possible and each goal is reached, or raise a ValueError."""
    lesson = find_lesson(path)
    for number, step in enumerate(lesson.steps, start=1):
        for index, mistake in enumerate(step.mistakes, start=1):
            with located(f"{Path(path).name}: step {number}: mistake {index}: moves"):
                end = judge.outcome_of(step, mistake) if mistake.moves else None
                turns = mistake.moves[:-1].count(PASS)
                if isinstance(end, Position) and judge.is_reached(step, end, turns):
                    raise ValueError("These moves reach the goal, so they are no mistake.")
    goals = count(sum(step.goal is not None for step in lesson.steps), "goal")
    return (
        f"{lesson.title}: {count(len(lesson.steps), 'step')}. "
        f"Every position is possible, and {goals} can be reached."
    )


def _goal(start: Position, end: Position, moves: Sequence[str]) -> dict[str, object]:
    """The outcome of these moves, as conditions."""
    if end.winner == 0:
        goal: dict[str, object] = {"won": True}
    elif isinstance(start, KingsWay) and isinstance(end, KingsWay):
        goal = {
            "cleared": end.cleared - start.cleared,
            "aces": len(end.aces) * (end.aces != start.aces),
            "redealt": end.redealt != start.redealt,
        }
    else:
        assert isinstance(start, KingsCorner)
        assert isinstance(end, KingsCorner)
        goal = {
            "played": " ".join(source for move in moves if (source := Move(move).source) in CARDS)
        }
        moved = [pile for place, pile in start.piles.items() if pile[:1] != end.piles[place][:1]]
        for card, pile in ((old[0], new) for old in moved if old for new in end.piles.values()):
            if card in pile[1:]:
                goal["together"] = f"{pile[pile.index(card) - 1]} {card}"
            elif card in pile:
                goal["in_corner"] = card
        goal["turn_ended"] = moves[-1] == PASS
    goal = {key: value for key, value in goal.items() if value}
    if turns := list(moves[:-1]).count(PASS):
        goal["turns"] = turns + 1
    if set(goal) <= {"turns"}:
        goal["drawn"] = len(start.to_dict()["stock"].split()) - len(end.to_dict()["stock"].split())
    return goal


def step_text(position: Position, own_moves: Sequence[str] = ()) -> str:
    """A ``[[step]]`` to paste into a lesson. The moves become its solution and suggest its goal."""
    lines = ["[[step]]", 'title = "A title"', 'text = "What the student should do."']
    if own_moves:
        goal = _goal(position, judge.replay(position, own_moves), own_moves)
        lines += [f"goal = {to_toml(goal)}", f"solution = {to_toml(', '.join(own_moves))}"]
    lines.append("[step.position]")
    lines += [f"{key} = {to_toml(value)}" for key, value in position._setup_fields().items()]
    return "\n".join(lines) + "\n"
