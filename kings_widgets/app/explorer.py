"""An analysis board that ranks every sensible move."""

from __future__ import annotations

from functools import partial

from kings_widgets.app import controls
from kings_widgets.app.activity import Activity
from kings_widgets.app.board import Board, Commands
from kings_widgets.app.controls import button, number_in, row
from kings_widgets.app.frame import Screen
from kings_widgets.app.jobs import Job, finish
from kings_widgets.coach.estimates import Estimate
from kings_widgets.coach.hinting import coach_for, hints
from kings_widgets.coach.ranking import RankedMove, rank_moves
from kings_widgets.core.game import require_position
from kings_widgets.core.protocol import Position, View
from kings_widgets.course.attempt import Attempt
from kings_widgets.course.record import Record
from kings_widgets.course.tasks import game_sheet
from kings_widgets.markup import Html, tag, with_cards
from kings_widgets.picture.scene import Look


class Explorer(Activity):
    def __init__(self, record: Record, game: Position) -> None:
        self.board = Board(record)
        self.board.listeners.append(self._estimate)
        self.begin(require_position(game))

    def begin(self, start: Position) -> None:
        self._rankings: dict[View, list[RankedMove]] = {}  # Each takes seconds to work out.
        self.board.you = start.turn
        self.board.open(Attempt(game_sheet(start, self.board.record.next_in("explore")), start))

    def rank(self) -> list[RankedMove]:
        if (view := self.board.view) not in self._rankings:
            self.board.job, self._rankings[view] = None, finish(rank_moves(view))
        return list(self._rankings[view])

    def come_back(self) -> None:
        """Return to the position that the exploring started from."""
        self.board.go(0)

    def _estimate(self, _: str = "") -> None:
        view = self.board.view
        job = Job("Playing it out", rank_moves(view), partial(self._rankings.__setitem__, view))
        self.board.job = job if view.legal_moves() and view not in self._rankings else None

    def commands(self) -> Commands:
        return self.board.commands() | {
            "come-back": lambda _: self.come_back(),
            "estimate": self._estimate,
            "deal": lambda value: self.begin(self.board.position._dealt(number_in(value))),
        }

    def text(self) -> str:
        lines = [f"{hint.move}: {hint.reason}" for hint in hints(self.board.view, "expert")]
        heading = self.board.position._heading()
        return "\n".join([heading, repr(self.board.view), "", *lines]).strip()

    def screen(self, narrow: bool = False) -> Screen:
        board, view = self.board, self.board.view
        screen, advice = board.screen(Look(board.names, narrow)), hints(view, "expert")
        screen.scene.previews = [hint.move for hint in advice]
        screen.above = {
            "title": tag("h2", "Hint explorer"),
            "history": row(
                controls.deal_field(board.position.deal_number),
                controls.undo_button(board.undo_stop() is not None),
                button("Come back", "come-back", enabled=board.history.cursor > 0),
            ),
        }
        if ranking := self._rankings.get(view):
            options = [
                _option(
                    each.move,
                    each.reason,
                    str(Estimate(each.chance, each.margin)),
                    "Too close to the first to call." * (each.is_close and place > 0),
                )
                for place, each in enumerate(ranking)
            ]
            options.append(tag("p.kw-small", f"Chances of winning. {coach_for(view).assumes}"))
        else:
            options = [row(button("Estimate the chances", "estimate"))] * bool(
                advice and not board.job
            )
            options += [_option(hint.move, hint.reason) for hint in advice]
        screen.below = {"list": options}
        return screen


def _option(move: str, reason: str, chance: str = "", note: str = "") -> Html:
    return tag(
        "button.kw-option",
        tag("span.kw-chance", chance) if chance else "",
        with_cards(reason),
        tag("span.kw-small", note),
        type="button",
        data_command="move",
        data_value=move,
        data_preview=move,
    )
