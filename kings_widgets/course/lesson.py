"""A lesson and its steps, as data."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from kings_widgets.coach.baselines import baseline
from kings_widgets.coach.bots import bot
from kings_widgets.course.goals import Goal
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Bot, Position, seat_names
from kings_widgets.games.way.position import KingsWay
from kings_widgets.picture.scene import Look
from kings_widgets.picture.svg import draw_svg


@dataclass(frozen=True)
class Mistake:
    """A wrong move that the step expects: the last of ``moves``, or any that breaks ``rule``."""

    say: str
    moves: tuple[Move, ...] = ()
    rule: str = ""


@dataclass(frozen=True)
class Choice:
    text: str
    is_right: bool
    say: str


@dataclass(frozen=True)
class Step:
    """One idea. It has a goal to play for, or choices to pick from, or is only to be read."""

    title: str
    text: str
    position: Position = field(repr=False)
    goal: Goal | None = field(default=None, repr=False)
    own_moves: tuple[Move, ...] = field(default=(), repr=False)
    success: str = field(default="", repr=False)
    stuck: str = field(default="", repr=False)
    mistakes: tuple[Mistake, ...] = field(default=(), repr=False)
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    judged: Move | None = field(default=None, repr=False)  # The move in "is this legal?".
    teaches: tuple[str, ...] = field(default=(), repr=False)
    squared: bool = field(default=False, repr=False)
    highlights: bool = field(default=True, repr=False)
    is_open: bool = field(default=False, repr=False)  # Every card is face up.
    tempts: bool = field(default=False, repr=False)  # It invites a wrong move, so none counts.
    tutor: bool = field(default=False, repr=False)
    compare: bool = field(default=False, repr=False)  # Ends beside the result of the step before.

    opponents: str = field(default="beginner", repr=False)

    @property
    def is_whole_game(self) -> bool:
        return self.goal is not None and self.goal.is_whole_game and not self.own_moves

    @property
    def opponent(self) -> Bot:
        return baseline if self.opponents == "beginner" else bot(self.opponents)

    @cached_property
    def solution(self) -> tuple[Move, ...]:
        """Moves from ``position`` to the goal, the opponents' replies included."""
        position, own = self.position, list(self.own_moves)
        plays_itself = self.is_whole_game
        moves: list[Move] = []
        while own or (plays_itself and not position.is_over):
            is_scripted = own and (position.turn == 0 or position.is_over)
            player = self.opponent if position.turn else baseline
            moves.append(position._read(own.pop(0) if is_scripted else player(position.view())))
            position = position.play(moves[-1])
        return tuple(moves)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    steps: tuple[Step, ...] = field(repr=False)
    ending: str = field(default="", repr=False)
    summary: bool = field(default=False, repr=False)  # Ends with what the learner has mastered.

    @cached_property
    def step_keys(self) -> tuple[str, ...]:
        """What progress calls each step: its title, which outlasts a change of order."""
        titles = [step.title for step in self.steps]
        repeats = (titles[:index].count(title) for index, title in enumerate(titles))
        return tuple(f"{t} ({n + 1})" if n else t for t, n in zip(titles, repeats, strict=True))


def step_look(step: Step, position: Position) -> Look:
    revealed = position._face_down() if step.is_open and isinstance(position, KingsWay) else None
    return Look(
        seat_names(position.players, 0),
        squared=step.squared,
        has_reminders=not step.choices,
        revealed=revealed,
    )


def step_picture(step: Step) -> str:
    scene = step.position.view(0)._scene(step_look(step, step.position))
    if step.judged:
        scene.suggest(step.judged)
    return draw_svg(scene)
