"""The saved-game format: a start, the moves, and who sat where."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any, NamedTuple

from kings_widgets.cards import LAST_DEAL, whole_number
from kings_widgets.coach.bots import LEVELS
from kings_widgets.core.game import position_from
from kings_widgets.files import read_json
from kings_widgets.table.history import History
from kings_widgets.words import suggestion

FORMAT, VERSION = "kings-widgets/game", 1
CUSTOM = "custom"  # A learner's own function, which a file can't hold.


class SavedGame(NamedTuple):
    history: History
    opponents: list[str] | None


def to_json(history: History, opponents: list[str] | None) -> str:
    start = history.positions[0]
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "game": start._key,
        "deal": start.deal_number,
        "start": start.to_dict(),
        "moves": history.moves,
        "cursor": history.cursor,
        "opponents": opponents,
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(text: str) -> SavedGame:
    """Replays every move, so whatever loads is a legal game."""
    data = read_json(text, FORMAT, VERSION, "saved game")
    for key in ("game", "deal", "start", "moves", "cursor", "opponents"):
        if key not in data:
            raise ValueError(f'Its "{key}" is missing.')
    start: Any = position_from(data["game"], data["start"])
    if data["deal"] is not None:
        start = replace(start, deal_number=whole_number(data["deal"], 'Its "deal"', 0, LAST_DEAL))
    opponents = _read_opponents(data["opponents"], start.players)
    history = History(start)
    if not isinstance(data["moves"], list):
        raise ValueError('Its "moves" should be a list.')
    for number, move in enumerate(data["moves"], start=1):
        try:
            history.push(move)
        except ValueError as error:
            raise ValueError(f"Its move {number}, {move!r:.40}, can't be played. {error}") from None
    history.cursor = whole_number(data["cursor"], 'Its "cursor"', 0, len(history.moves))
    return SavedGame(history, opponents)


def _read_opponents(names: object, players: int) -> list[str] | None:
    if names is None:
        return None
    if not isinstance(names, list) or len(names) != players - 1:
        raise ValueError(f'Its "opponents" should be null or a list of {players - 1}.')
    for name in names:
        if name not in (*LEVELS, CUSTOM):
            raise ValueError(f"Its opponent {name!r:.40} is unknown. {suggestion(name, LEVELS)}")
    return names
