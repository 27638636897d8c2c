"""The saved-game format: a start, the moves, who sat where, and the table's settings."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from kings_widgets.app.board import Settings
from kings_widgets.cards import whole_number
from kings_widgets.coach.bots import LEVELS
from kings_widgets.coach.hinting import hint_level
from kings_widgets.core.history import History
from kings_widgets.core.protocol import Position
from kings_widgets.course.attempt import Stand, start_of
from kings_widgets.course.fields import Fields, located
from kings_widgets.files import read_json
from kings_widgets.words import suggestion

FORMAT, VERSION = "kings-widgets/game", 2
SETTINGS = ("highlights", "level", "tutor")  # Not the cover: no file may turn hands face up.
CUSTOM = "custom"  # A learner's own function, which a file can't hold.


def to_json(stand: Stand, settings: Mapping[str, Any]) -> str:
    start = stand.history.positions[0]
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "game": start._key,
        "deal": start.deal_number,
        "start": start.to_dict(),
        "moves": stand.history.moves,
        "cursor": stand.history.cursor,
        "opponents": settings["opponents"],
        "settings": {key: settings[key] for key in SETTINGS},
        "finished": [game.moves for game in stand.finished],
    }
    if settings["runs"]:  # Not among the "settings", where earlier readers refuse a new field.
        fields["runs"] = True
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(text: str) -> Stand:
    """Replays every move, so whatever loads is a legal game."""
    data = read_json(text, FORMAT, VERSION, "saved game")
    for key in ("game", "deal", "start", "moves", "cursor", "opponents"):
        if key not in data:
            raise ValueError(f'Its "{key}" is missing.')
    start = start_of(data["game"], data["start"], data["deal"])
    history = _read_moves(start, data["moves"])
    cursor = whole_number(data["cursor"], 'Its "cursor"', 0, len(history.moves))
    finished = Fields(data, data).get("finished", list[object]())
    with located('Its "finished"'):
        games = tuple(_read_moves(start, moves) for moves in finished)
    with located('Its "settings"'):
        given = Fields(data.get("settings", {}), SETTINGS)
        settings = {key: given.get(key, getattr(Settings, key)) for key in given.table}
        hint_level(settings.get("level", "beginner"))
    settings["runs"] = Fields(data, data).get("runs", False)
    settings["opponents"] = _read_opponents(data["opponents"], start.players)
    return Stand(history._replace(cursor=cursor), games, settings=settings)


def _read_moves(start: Position, moves: object) -> History:
    if not isinstance(moves, list):
        raise ValueError('Its "moves" should be a list.')
    history = History.of(start)
    for number, move in enumerate(moves, start=1):
        try:
            history = history.after(move)
        except ValueError as error:
            raise ValueError(f"Its move {number}, {move!r:.40}, can't be played. {error}") from None
    return history


def _read_opponents(names: object, players: int) -> list[str] | None:
    if names is None:
        return None
    if not isinstance(names, list) or len(names) != players - 1:
        raise ValueError(f'Its "opponents" should be null or a list of {players - 1}.')
    for name in names:
        if name not in (*LEVELS, CUSTOM):
            raise ValueError(f"Its opponent {name!r:.40} is unknown. {suggestion(name, LEVELS)}")
    return names
