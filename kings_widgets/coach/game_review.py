"""A game looked at again: the chance of winning along the way, and what moved it."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

from kings_widgets.coach.estimates import Tally
from kings_widgets.coach.hinting import coach_for
from kings_widgets.coach.judgment import MARGINS_TO_CLEAR, Mistake, find_mistake
from kings_widgets.core.estimates import Estimate
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import Position, seat_names
from kings_widgets.markup import Html, tag
from kings_widgets.picture.charts import line_chart
from kings_widgets.words import count

BATCHES = range(200, 208)
MOST_SHOWN = 3
LEAST_SWING = 0.2


@dataclass(frozen=True, repr=False)
class Review:
    """Both dicts go by the number of moves made before the decision.

    ``chances`` are those after the player's move. ``mistakes`` has the costliest first.
    """

    chances: dict[int, Estimate]
    mistakes: dict[int, Mistake]
    decisions: int
    level: str
    assumes: str

    @property
    def worst(self) -> list[tuple[int, Mistake]]:
        return list(self.mistakes.items())[:MOST_SHOWN]

    @property
    def verdict(self) -> str:
        among = f"in {count(self.decisions, 'decision')}, at {self.level} level"
        found = count(len(self.mistakes), "clear mistake") if self.mistakes else "No clear mistake"
        return f"{found} {among}."

    @property
    def luck(self) -> str:
        """The biggest change that came between two decisions, if it stands out from the noise."""
        swings = [
            (later.value - earlier.value, index)
            for (_, earlier), (index, later) in pairwise(self.chances.items())
            if index not in self.mistakes
            and abs(later.value - earlier.value)
            >= max(LEAST_SWING, MARGINS_TO_CLEAR * hypot(earlier.margin, later.margin))
        ]
        if not swings:
            return ""
        swing, index = max(swings, key=lambda pair: abs(pair[0]))
        kind, way = ("Good", "rose") if swing > 0 else ("Bad", "fell")
        return (
            f"{kind} luck: by move {index} your chance {way} about {100 * abs(swing):.0f} points, "
            "through the way that the cards came out."
        )

    def chart(self) -> str:
        points = [(index, *chance) for index, chance in self.chances.items()]
        return line_chart(points, [index for index, _ in self.worst], "Your chance of winning")

    def _repr_html_(self) -> str:
        lines = (tag("p", line) for line in [*repr(self).splitlines(), self.assumes])
        return tag("div", Html(self.chart()), *lines)

    def __repr__(self) -> str:
        lines = [self.verdict]
        lines += [f"{what_happened(index, m)} {m.better.reason}" for index, m in self.worst]
        return "\n".join([*lines, self.luck]).strip()


def what_happened(index: int, mistake: Mistake) -> str:
    position = mistake.position
    words = position.view()._narrate(mistake.played, seat_names(position.players, position.turn))
    if mistake.missed_going_out:
        return f"Move {index + 1}: {words}, but you could have gone out."
    points = f"{100 * mistake.cost.value:.0f} ± {100 * mistake.cost.margin:.0f}"
    return f"Move {index + 1}: {words}. Your chance fell {points} points."


def review_game(
    positions: Sequence[Position], moves: Sequence[Move], seat: int, level: str
) -> Generator[float, None, Review]:
    """Yields the share of the work that is done, and returns the review."""
    first = max((i + 1 for i in range(len(moves)) if positions[i]._is_paused()), default=0)
    positions = [position._deal() for position in positions]  # Of a match, its latest deal.
    own = [index for index in range(first, len(moves)) if positions[index].turn == seat]
    decisions = [index for index in own if len(positions[index].legal_moves()) > 1]
    charted = sorted({*own[:1], *decisions})
    chances, mistakes = {}, {}
    for done, index in enumerate(charted):
        yield done / len(charted)
        position, move = positions[index], moves[index]
        chances[index] = Tally(position.view(), [move], BATCHES).chance(move)
        if mistake := find_mistake(position, move, level):
            mistakes[index] = mistake
    end = positions[len(moves)]
    if end.is_over:
        chances[len(moves)] = Estimate(float(end.winner == seat), 0)
    ranked = dict(sorted(mistakes.items(), key=lambda pair: -pair[1].cost.value))
    return Review(chances, ranked, len(decisions), level, coach_for(end.view()).assumes(None))
