"""The review beside the felt, and ``review`` for a cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kings_widgets.cards import whole_number
from kings_widgets.coach.game_review import Review, review_game, what_happened
from kings_widgets.coach.hinting import hint_level
from kings_widgets.coach.progress_bar import progress_bar
from kings_widgets.markup import Html, tag, with_cards
from kings_widgets.table.board import Blocks, Board
from kings_widgets.table.controls import button, row
from kings_widgets.table.jobs import finish

if TYPE_CHECKING:
    from kings_widgets.table.coached import CoachedBoard


def blocks(review: Review, cursor: int) -> tuple[Blocks, Blocks]:
    entries = []
    for number, (index, mistake) in enumerate(review.worst, start=1):
        is_open = index == cursor
        entries.append(
            tag(
                "button.kw-option",
                tag("b", f"{number}. "),
                with_cards(what_happened(index, mistake)),
                type="button",
                data_command="mistake",
                data_value=index,
                aria_expanded=str(is_open).lower(),
            )
        )
        if is_open:
            again = row(button("Try it again from here", "try-again", index, primary=True))
            better = tag("p", tag("b", "Better: "), with_cards(mistake.better.reason))
            entries.append(tag("div.kw-notice", better, again))
    above: Blocks = {
        "review": row(tag("h2", "Review"), button("Close", "close-review")),
        "chart": Html(review.chart()),
    }
    notes = [tag("p.kw-small", words) for words in (review.luck, review.assumes) if words]
    return above, {"list": [tag("p", review.verdict), *entries, *notes]}


def review(
    table: CoachedBoard, level: str | None = None, *, seat: int = 0, progress: bool = True
) -> Review:
    """Judge a seat's moves so far by what that player could see. ``level``: the table's."""
    if not isinstance(table, Board):
        raise TypeError(f"review takes the table that a game was played on, not {table!r:.40}.")
    history, level = table._history, hint_level(level or table.level)
    seat = whole_number(seat, "seat", 0, table.game.players - 1)
    work = review_game(list(history.positions), history.moves[: history.cursor], seat, level)
    with progress_bar(1, "Reviewing", progress) as bar:
        return finish(work, lambda share: bar.update(share - bar.n))
