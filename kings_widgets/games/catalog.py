"""The games by the short names that files use."""

import inspect
from typing import Any

from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.protocol import Position
from kings_widgets.games.way.position import KingsWay
from kings_widgets.words import suggestion

GAMES: dict[str, type[KingsCorner] | type[KingsWay]] = {"corner": KingsCorner, "way": KingsWay}


def game_named(name: object) -> type[KingsCorner] | type[KingsWay]:
    if not isinstance(name, str) or name not in GAMES:
        raise ValueError(f"There is no game called {name!r:.40}. {suggestion(name, GAMES)}")
    return GAMES[name]


def position_from(name: object, fields: Any) -> Position:
    """``setup`` for fields that came from a file, where any of them may be wrong."""
    setup = game_named(name).setup
    if not isinstance(fields, dict):
        raise ValueError(f"A position is a table of fields, not {fields!r:.40}.")
    known = inspect.signature(setup).parameters
    for key in fields:
        if key not in known:
            raise ValueError(f"A position has no field {key!r:.40}. {suggestion(key, known)}")
    for key, parameter in known.items():
        if parameter.default is parameter.empty and key not in fields:
            raise ValueError(f"The position needs the field {key!r}.")
    return setup(**fields)


def require_position(game: object) -> Position:
    if not isinstance(game, Position):
        raise TypeError(
            "Expected a game, such as kw.KingsCorner.deal(7) or kw.KingsWay.deal(7), "
            f"not {game!r:.60}."
        )
    return game
