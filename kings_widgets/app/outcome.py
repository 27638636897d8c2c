"""How a game is going and how it ended: the ladder of ranks, and the winner's plaque."""

from __future__ import annotations

from collections.abc import Sequence

from kings_widgets.core.history import History
from kings_widgets.core.protocol import Ladder
from kings_widgets.markup import Html, tag
from kings_widgets.words import acts, count


def _ladder(history: History) -> Ladder | None:
    return history.position._ladder(history.positions[0])


def ranks(history: History) -> Html:
    if (ladder := _ladder(history)) is None:
        return Html()
    reached = ladder.ranks.index(ladder.earned)
    rungs = (
        tag("li", rank, data_reached=index <= reached, aria_current=index == reached and "step")
        for index, rank in enumerate(ladder.ranks)
    )
    steps = tag("ol", *rungs, aria_label="Ranks")
    return tag("div.kw-ladder", steps, tag("p.kw-small", ladder.progress))


def plaque(history: History, you: int | None, names: Sequence[str]) -> Html:
    """Only for a win by a person at this screen."""
    winner = history.position.winner
    if winner is None or you not in (None, winner):
        return Html()
    if ladder := _ladder(history):
        detail = f"Your rank: {ladder.earned}"
    else:
        own = sum(position.turn == winner for position in history.positions[: history.cursor])
        detail = f"in {count(own, 'move')}" if own else ""
    return tag("div.kw-plaque", tag("b", f"{acts(names[winner], 'win')}!"), tag("span", detail))
