"""An analysis board that ranks every sensible move."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from kings_widgets.app import controls
from kings_widgets.app.activity import Activity
from kings_widgets.app.board import Board, Commands
from kings_widgets.app.controls import button, number_in, row
from kings_widgets.app.frame import Screen
from kings_widgets.app.jobs import Job, finish
from kings_widgets.coach.hinting import coach_for, hints
from kings_widgets.coach.ranking import RankedMove, rank_moves
from kings_widgets.core.estimates import Estimate
from kings_widgets.core.game import require_position
from kings_widgets.core.history import History
from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import Position, View
from kings_widgets.course.attempt import GO, Attempt
from kings_widgets.course.record import Record
from kings_widgets.course.tasks import game_sheet
from kings_widgets.markup import Html, tag, with_cards
from kings_widgets.picture.scene import Look


class Explorer(Activity):
    """Starts from a position, or goes through a game that was played."""

    def __init__(self, record: Record, game: Position | History) -> None:
        self.board = Board(record)
        self.board.listeners.append(self._estimate)
        if isinstance(game, History):
            self.begin(game.positions[0], game.moves)
        else:
            self.begin(require_position(game))

    def begin(self, start: Position, played: Sequence[Move] = ()) -> None:
        self._rankings: dict[View, list[RankedMove]] = {}  # Each takes seconds to work out.
        self.board.you, self._played = 0 if played else start.turn, played
        # A game that was played is on the record already.
        sheet = game_sheet(start, None if played else self.board.record.next_in("explore"))
        self.board.open(Attempt(sheet.absorb([*played, f"{GO}0"] * bool(played)), start))

    def rank(self) -> list[RankedMove]:
        if (view := self.board.view) not in self._rankings:
            self.board.job, self._rankings[view] = None, finish(rank_moves(view))
        return list(self._rankings[view])

    def come_back(self) -> None:
        """Return to the position that the exploring started from."""
        board, shared = self.board, self._moves_shared()
        if self._played:
            board.note(f"{GO}{shared}", *self._played[shared:])
        board.go(shared)

    def _moves_shared(self) -> int:
        """How far the line on the table follows the game that was played."""
        history = self.board.history
        pairs = zip(history.moves[: history.cursor], self._played, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    def _next_played(self) -> Move | None:
        cursor = self.board.history.cursor
        return next(iter(self._played[cursor:]), None) if self._moves_shared() == cursor else None

    def _follow_game(self, _: str) -> None:
        if self._next_played():
            self.come_back()
            self.board.redo()

    def _estimate(self, _: str = "") -> None:
        view = self.board.view
        job = Job("Playing it out", rank_moves(view), partial(self._rankings.__setitem__, view))
        self.board.job = job if view.legal_moves() and view not in self._rankings else None

    def commands(self) -> Commands:
        return self.board.commands() | {
            "come-back": lambda _: self.come_back(),
            "as-played": self._follow_game,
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
        has_strayed, played = board.history.cursor > self._moves_shared(), self._next_played()
        screen.above = {
            "title": tag("h2", "Hint explorer"),
            "history": row(
                button("Forward", "as-played", enabled=bool(played), primary=True, key="n")
                if self._played
                else controls.deal_field(board.position.deal_number),
                controls.undo_button(board.undo_stop() is not None),
                button("Come back", "come-back", enabled=has_strayed),
            ),
        }
        if played:
            words = f"In the game, move {board.history.cursor + 1} of {len(self._played)}: "
            screen.above["played"] = tag("p", words, with_cards(view._narrate(played, board.names)))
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
            options.append(
                tag("p.kw-small", f"Chances of winning. {coach_for(view).assumes(None)}")
            )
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
