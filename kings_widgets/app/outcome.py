"""How a game is going and how it ended: its ranks or scores, and the winner's plaque."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kings_widgets.core.history import History
from kings_widgets.core.protocol import Ladder, Position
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


def plaque(history: History, is_person: Callable[[int], bool], names: Sequence[str]) -> Html:
    """Only for a win by a person at this screen."""
    winner = history.position.winner
    if winner is None or not is_person(winner):
        return Html()
    if ladder := _ladder(history):
        detail = f"Your rank: {ladder.earned}"
    elif (sheet := history.position._score_sheet()) and sheet.deals:
        detail = f"the match, in {count(len(sheet.deals), 'deal')}"
    else:
        own = sum(position.turn == winner for position in history.positions[: history.cursor])
        detail = f"in {count(own, 'move')}" if own else ""
    return tag("div.kw-plaque", tag("b", f"{acts(names[winner], 'win')}!"), tag("span", detail))


def result(position: Position, names: Sequence[str]) -> str:
    """For the end of a deal in a match. Otherwise the game's own words stand."""
    sheet, out = position._score_sheet(), position._deal().winner
    if sheet is None or not sheet.deals or out is None:
        return ""
    if position.winner is not None:
        return f"{acts(names[position.winner], 'win')} the match!"
    if sheet.pot:
        return f"{acts(names[out], 'take')} the pot of {sheet.pot}"
    return f"{acts(names[out], 'win')} this deal"


def scores(position: Position, names: Sequence[str]) -> Html:
    if (sheet := position._score_sheet()) is None:
        return Html()
    heads = ["Total", *(str(number + 1) for number in range(len(sheet.deals)))]
    rows = (
        tag(
            "tr",
            tag("th", name, scope="row"),
            tag("td", tag("b", str(sheet.totals[seat]))),
            *(tag("td", str(points[seat])) for points in sheet.deals),
        )
        for seat, name in enumerate(names)
    )
    head = tag("tr", *(tag("th", words, scope="col") for words in ["Player", *heads]))
    table = tag("table", tag("thead", head), tag("tbody", *rows))
    is_open = sheet.pot and not position._deal().is_over
    pot = [tag("b.kw-pot", f"Pot: {count(sheet.pot, 'chip')}"), " "] if is_open else []
    scrolled = tag("div", table, role="group", aria_label="Score sheet, by deal", tabindex=0)
    return tag("div.kw-scores", scrolled, tag("p.kw-small", *pot, sheet.aim))
