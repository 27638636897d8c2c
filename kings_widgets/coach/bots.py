"""Bots by name, and asking any bot for a move."""

from __future__ import annotations

from kings_widgets.coach.baselines import baseline
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Bot, Position
from kings_widgets.words import suggestion

LEVELS = ("beginner",)


class BotError(RuntimeError):
    """A bot raised an error or chose a move that can't be played. ``position`` is where."""

    def __init__(self, problem: str, position: Position) -> None:
        super().__init__(problem, position)
        self.problem, self.position = problem, position

    def __str__(self) -> str:
        return f"{self.problem}\n{self.position!r}"


def as_bot(player: object) -> Bot:
    if callable(player):
        return player
    if player not in LEVELS:
        raise ValueError(
            f"{player!r:.40} is not a bot. {suggestion(player, LEVELS)} "
            "A function from a view to a move also works."
        )
    return baseline


def name_of(player: object) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def ask(player: Bot, position: Position) -> Move:
    """The bot's move, which is known to be legal."""
    who = f"The bot {name_of(player)}"
    try:
        answer = player(position.view())
    except Exception as error:
        raise BotError(f"{who} raised {type(error).__name__}: {error}", position) from error
    try:
        position.play(answer)
    except ValueError as error:
        raise BotError(f"{who} chose {answer!r:.40}, which fails: {error}", position) from None
    return position._read(answer)
