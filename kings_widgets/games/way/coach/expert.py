"""The expert: a small network scores each card that fits, until the ending can be worked out."""

import json
from operator import mul
from pathlib import Path

from kings_widgets.core.moves import Move
from kings_widgets.games.way.coach.chains import distinct_moves
from kings_widgets.games.way.coach.endings import best_play
from kings_widgets.games.way.coach.features import LONGEST, chain_from, features
from kings_widgets.games.way.coach.sight import sight_of, unknown_places
from kings_widgets.games.way.notation import TAKES
from kings_widgets.games.way.view import WayView

# By cards up, each unit's weights. Written by ``python -m scripts.fit_way``.
_UNITS: dict[str, list[list[float]]] = json.loads(
    Path(__file__).with_name("weights.json").read_text("utf-8")
)


def by_expert(view: WayView) -> list[Move]:
    moves = distinct_moves(view)
    if len(moves) < 2:
        return moves
    sight, units = sight_of(view), _UNITS[str(view.rules.face_up)]
    # A made-up position may use only part of the decks, and the rest can never turn up.
    in_play = unknown_places(view) / max(sum(sight.unseen), 1)
    sight = sight._replace(unseen=[number * in_play for number in sight.unseen])

    def score(move: Move) -> tuple[bool, float]:
        if move not in TAKES:
            return False, 0.0
        column = TAKES.index(move)
        chain = chain_from(sight.cards, sight.heights, column, LONGEST)
        noticed = features(sight, column, chain)
        levels = [max(sum(map(mul, unit, noticed)), 0) for unit in units]
        # Rounded, since versions of Python add floats up in slightly different ways.
        return chain == sum(view.heights), round(sum(levels[::2]) - sum(levels[1::2]), 9)

    moves.sort(key=score, reverse=True)
    if outcomes := best_play(view):
        # Of moves that come out the same, one that takes a card is the plainer advice.
        moves.sort(key=lambda move: (outcomes[move], move in TAKES), reverse=True)
    return moves
