"""Goals are outcomes, so any right way of reaching one passes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from kings_widgets.cards import Cards, parse_cards, whole_number
from kings_widgets.course.fields import Fields
from kings_widgets.games.corner.notation import CORNERS
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.protocol import Position, flag

MAX_TURNS = 9


class Condition(NamedTuple):
    read: Callable[[Any, str], Any]
    holds: Callable[[Any, Any, Any], bool]  # Takes the value, the start and the position now.


def _number(value: object, name: str) -> int:
    return whole_number(value, name, 0, 104)


def _on_table(game: KingsCorner, places: tuple[str, ...] | None = None) -> set[str]:
    return {card for p, pile in game.piles.items() if not places or p in places for card in pile}


def _together(cards: Cards, _: KingsCorner, now: KingsCorner) -> bool:
    return any(set(cards) <= set(pile) for pile in now.piles.values())


def _cards_left(most: int, _: KingsCorner, now: KingsCorner) -> bool:
    owes_a_draw = now.turn == 0 and not now.drawn
    return len(now.hands[0]) <= most and not owes_a_draw


_EITHER_GAME = {
    "won": Condition(flag, lambda wanted, _, now: (now.winner == 0) == wanted),
    "over": Condition(flag, lambda wanted, _, now: now.is_over == wanted),
    "drawn": Condition(_number, lambda n, start, now: len(start.stock) - len(now.stock) >= n),
}
CONDITIONS = {
    "corner": _EITHER_GAME
    | {
        "cards_left": Condition(_number, _cards_left),
        "played": Condition(parse_cards, lambda cards, _, now: set(cards) <= _on_table(now)),
        "kept": Condition(parse_cards, lambda cards, _, now: set(cards) <= set(now.hands[0])),
        "together": Condition(parse_cards, _together),
        "in_corner": Condition(parse_cards, lambda c, _, now: set(c) <= _on_table(now, CORNERS)),
        "turn_ended": Condition(flag, lambda wanted, _, now: (now.turn != 0) == wanted),
    },
    "way": _EITHER_GAME
    | {
        "cleared": Condition(_number, lambda n, start, now: now.cleared - start.cleared >= n),
        "aces": Condition(_number, lambda least, _, now: len(now.aces) >= least),
        "on_waste": Condition(parse_cards, lambda cards, _, now: set(cards) <= set(now.waste)),
        "kept": Condition(
            parse_cards, lambda cards, _, now: set(cards) <= set(sum(now.columns, ()))
        ),
        "redealt": Condition(flag, lambda wanted, _, now: now.redealt == wanted),
    },
}


@dataclass(frozen=True)
class Goal:
    """Conditions that must all hold, within the learner's first ``turns`` turns."""

    wanted: tuple[tuple[str, Any], ...]
    turns: int = 1

    @classmethod
    def read(cls, table: object, game: str) -> Goal:
        conditions = CONDITIONS[game]
        fields = Fields(table, [*conditions, *(["turns"] if game == "corner" else [])])
        wanted = tuple(
            (key, conditions[key].read(value, key))
            for key, value in fields.table.items()
            if key != "turns"
        )
        if not wanted:
            raise ValueError("It needs at least one condition, such as won = true.")
        return cls(wanted, whole_number(fields.get("turns", 1), "turns", 1, MAX_TURNS))

    def to_dict(self) -> dict[str, Any]:
        fields = {k: " ".join(v) if isinstance(v, tuple) else v for k, v in self.wanted}
        return fields | ({"turns": self.turns} if self.turns > 1 else {})

    @property
    def is_whole_game(self) -> bool:
        return self.wanted == (("over", True),)

    def holds(self, start: Position, now: Position) -> bool:
        conditions = CONDITIONS[start._key]
        return all(conditions[key].holds(value, start, now) for key, value in self.wanted)
