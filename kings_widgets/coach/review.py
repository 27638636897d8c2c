"""What a review found, as data and in words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from kings_widgets.cards import Cards
from kings_widgets.coach.judgment import Cost, Mistake
from kings_widgets.core.advice import Habit
from kings_widgets.core.estimates import Estimate
from kings_widgets.core.protocol import seat_names
from kings_widgets.markup import Html, tag
from kings_widgets.picture.charts import line_chart
from kings_widgets.words import count, symbols

MOST_SHOWN = 3
MOST_NAMED = 4  # Cards in a sentence.


class Swing(NamedTuple):
    """Luck: ``cards`` came to light in ``moves[start:end]``, and the chance moved by ``change``."""

    start: int
    end: int
    cards: Cards
    change: Estimate


class Remedy(NamedTuple):
    """A habit, the decisions at which it called for another move, and what those cost in all."""

    habit: Habit
    moves: tuple[int, ...]  # The costliest first.
    cost: Cost

    def __str__(self) -> str:
        return (
            f"You went against this habit {count(len(self.moves), 'time')}, which cost {self.cost}."
        )


@dataclass(frozen=True, repr=False)
class Review:
    """The dicts go by the number of moves made before the decision.

    ``chances`` are those after the player's move. ``mistakes`` and ``remedies`` have the costliest
    first. ``cost`` is what all of the moves together gave up against the expert's hints.
    """

    chances: dict[int, Estimate]
    mistakes: dict[int, Mistake]
    decisions: int
    level: str
    assumes: str
    cost: Cost
    remedies: tuple[Remedy, ...]
    swings: tuple[Swing, ...]
    cleared: int | None  # In a game that ranks by cards cleared.
    _has_won: bool | None  # None until the end.
    _departures: dict[int, Mistake]  # Every move that was not the expert's, the costliest first.

    @property
    def worst(self) -> list[tuple[int, Mistake]]:
        return list(self.mistakes.items())[:MOST_SHOWN]

    @property
    def _is_clean(self) -> bool:
        by_habit = (remedy.cost for remedy in self.remedies)
        return not (self.mistakes or self.cost.is_clear or any(each.is_clear for each in by_habit))

    @property
    def _to_show(self) -> list[tuple[int, Mistake]]:
        """The worst mistakes, or else the moves at which the expert would have gained the most."""
        if self.mistakes or self._is_clean:
            return self.worst
        costly = [pair for pair in self._departures.items() if pair[1]._cost.size > 0]
        return costly[:MOST_SHOWN]

    @property
    def verdict(self) -> str:
        among = f"in {count(self.decisions, 'decision')}, at {self.level} level"
        said = [] if self.cleared is None else [f"You cleared {count(self.cleared, 'card')}."]
        if self._is_clean:
            said.append(f"No clear mistake {among}.")
        elif self.mistakes:
            said.append(f"{count(len(self.mistakes), 'clear mistake')} {among}.")
        else:
            differed = f"{len(self._departures)} of your {count(self.decisions, 'decision')}"
            said.append(f"The expert would have played otherwise at {differed}.")
        if self.cost.is_clear and len(self._departures) > 1:
            said.append(f"Added up, your moves cost {self.cost}, next to the expert's.")
            said += ["Your chance rose again between them."] * (self.cost.chance.value > 1)
        return " ".join(said)

    @property
    def _turning_point(self) -> Swing | None:
        """The biggest swing toward the way that the game ended, of those that were not undone."""

        def lasts(swing: Swing) -> bool:
            before = self.chances[swing.start].value
            later = (chance.value for index, chance in self.chances.items() if index >= swing.end)
            return all((value - before) * swing.change.value > 0 for value in later)

        fitting = [
            s for s in self.swings if self._has_won in (None, s.change.value > 0) and lasts(s)
        ]
        return max(fitting, key=lambda each: abs(each.change.value), default=None)

    @property
    def _blames_luck(self) -> bool:
        swing = self._turning_point
        fall = -swing.change.value if swing else 0
        return self._is_clean and fall > max(0, self.cost.chance.value)

    @property
    def luck(self) -> str:
        """The biggest swing. It is called bad luck only if the play was not to blame."""
        if (swing := self._turning_point) is None:
            return ""
        has_risen = swing.change.value > 0
        kind = "Bad luck" if self._blames_luck else "The cards counted too"
        kind = "Good luck" if has_risen else kind
        is_few = len(swing.cards) <= MOST_NAMED
        cards = f"the {symbols(swing.cards)}" if is_few else count(len(swing.cards), "card")
        return (
            f"{kind}: by move {swing.end} your chance {'rose' if has_risen else 'fell'} about "
            f"{100 * abs(swing.change.value):.0f} points, as {cards} came to light."
        )

    def chart(self) -> str:
        points = [(index, *chance) for index, chance in self.chances.items()]
        costs = {index: mistake.cost.value for index, mistake in self._to_show}
        return line_chart(points, costs, "Your chance of winning")

    def _repr_html_(self) -> str:
        lines = (tag("p", line) for line in [*repr(self).splitlines(), self.assumes])
        return tag("div", Html(self.chart()), *lines)

    def __repr__(self) -> str:
        lines = [self.verdict]
        lines += [
            f"What would have helped: {each.habit.title}. {each} "
            f'Its lesson is kw.lesson("{each.habit.lesson}").'
            for each in self.remedies
        ]
        lines += [
            f"{what_happened(index, m)} Better: {why_better(m)}" for index, m in self._to_show
        ]
        return "\n".join([*lines, self.luck]).strip()


def what_happened(index: int, mistake: Mistake) -> str:
    position = mistake.position
    words = position.view()._narrate(mistake.played, seat_names(position.players, position.turn))
    if mistake.missed_going_out:
        return f"Move {index + 1}: {words}, but you could have gone out."
    return f"Move {index + 1}: {words}. That cost {mistake._cost}."


def why_better(mistake: Mistake) -> str:
    return f"{mistake.better.reason} {mistake.better._plan}".strip()
