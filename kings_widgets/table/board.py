"""What every table shares: a game with its history, opponents, and refusals on show."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from kings_widgets.cards import whole_number
from kings_widgets.coach.bots import BotError, ask
from kings_widgets.core.moves import DRAW, IllegalMove
from kings_widgets.core.protocol import Bot, Position, View
from kings_widgets.course.progress import Progress, ProgressFile
from kings_widgets.markup import Html, spoken, tag
from kings_widgets.picture.scene import Look, Scene
from kings_widgets.picture.svg import draw_svg
from kings_widgets.table import controls
from kings_widgets.table.frame import Notice, action_buttons, scene_data
from kings_widgets.table.history import History
from kings_widgets.table.page import Command, Frame, Page

Blocks = dict[str, str | list[Html]]
"""Pieces of the side panel, in order, by a key that lets the page redraw only what changed."""


def position_trait(read_only: bool = False) -> traitlets.Instance[Position]:
    kind: Any = Position  # Typed as Any, since mypy lets no abstract class stand for a type.
    return traitlets.Instance(kind, read_only=read_only, help="The current position.")


class Board(Page):
    game = position_trait()
    highlights = traitlets.Bool(True, help="Mark the cards that can move, and where to.")

    def __init__(self, history: History, **traits: Any) -> None:
        self._history = history
        self._refused: IllegalMove | None = None
        self._trouble: Notice | None = None
        self._origin = ""
        self._whole_log = False
        self._progress = ProgressFile()
        self._dismissed_problem = ""
        super().__init__(**traits)
        self.observe(self._game_assigned, "game")
        self.observe(self._redraw, "highlights")

    def play(self, move: str) -> None:
        """Make a move, and let the opponents answer. A refused one raises IllegalMove."""
        with self._changing():
            self._require_playable()
            try:
                self._push(move)
            except IllegalMove as refusal:
                self._refuse(move, refusal)
                raise
            self._after_move()

    def undo(self) -> None:
        """Take back your last move, and the opponents' moves since."""
        self._go(self._history.undo_stop())

    def redo(self) -> None:
        self._go(self._history.redo_stop())

    # What subclasses decide.

    def _bot_for(self, seat: int) -> Bot:
        raise NotImplementedError

    def _panel(self) -> tuple[Blocks, Blocks]:
        """The blocks above the notice, and those below it."""
        raise NotImplementedError

    def _closing_buttons(self) -> list[Html]:
        """What the bar under the felt offers when no move is expected."""
        return []

    def _after_move(self) -> None:
        self._let_bots_play()

    def _moved_by(self, move: str) -> None:
        """Hears of each move, before any observer does."""

    def _footer(self) -> Blocks:
        """A strip under the whole table."""
        return {}

    def _look(self) -> Look:
        return Look(self._history.names)

    def _game_assigned(self, change: Any) -> None:
        if change.new is not self._history.position:
            self._begin(History(change.new, self._history.you))

    # Changing the game.

    def _begin(self, history: History) -> None:
        with self._changing():
            self._history = history
            self._moved()
            self._let_bots_play()

    def _push(self, move: str) -> None:
        history = self._history
        mover = history.position.turn
        history.push(move)
        made = history.moves[-1]
        self._moved_by(made)
        if made == DRAW:
            self._moved("stock")
        else:
            self._moved(made.source if history.you in (None, mover) else f"seat{mover}")

    def _go(self, index: int | None) -> None:
        if index is not None:
            with self._changing():
                last = len(self._history.moves)
                self._history.cursor = whole_number(index, "The move to go to", 0, last)
                self._moved()

    def _moved(self, origin: str = "") -> None:
        """Bring everything in line with the history's position. New cards glide from ``origin``."""
        self._stamp += 1
        self._origin, self._refused = origin, None
        self._whole_log = self._whole_log and not origin
        self._tell(None)
        try:
            self.set_trait("game", self._history.position)
        except Exception as error:
            problem = f"A function that observes this table raised {type(error).__name__}: {error}"
            self._trouble = Notice(problem, "bad")

    def _refuse(self, move: str, refusal: IllegalMove) -> None:
        self._refused = refusal
        self._tell(Notice(refusal.message, "bad"))

    def _bot_is_due(self) -> bool:
        history = self._history
        return history.at_end and not (history.is_human(history.cursor) or history.position.is_over)

    def _let_bots_play(self) -> None:
        if self._bot_is_due():
            self._publish()
        while self._bot_is_due():
            position = self._history.position
            try:
                self._push(ask(self._bot_for(position.turn), position)[0])
            except BotError as error:
                self._tell(Notice(error.problem, "bad", extra=tag("pre", repr(position))))
                return
            self._publish(paced=True)

    def _try_move(self, move: str) -> None:
        try:
            self.play(move)
        except IllegalMove as refusal:
            self._count_wrong_move(refusal.rule)

    def _count_wrong_move(self, rule: str) -> None:
        self._record(partial(Progress.break_rule, rule=f"{self.game._key}/{rule}"))

    def _record(self, change: Callable[[Progress], object]) -> None:
        self._progress.update(change)

    def _dismiss_problem(self, _: str) -> None:
        self._dismissed_problem = self._progress.problem

    def _show_whole_log(self, _: str) -> None:
        self._whole_log = True

    def _commands(self) -> dict[str, Command]:
        history = self._history
        return {
            "move": self._try_move,
            "undo": lambda _: self.undo(),
            "redo": lambda _: self.redo(),
            "go": lambda value: self._go(number_in(value)),
            "back": lambda _: self._go(max(history.cursor - 1, 0)),
            "forward": lambda _: self._go(min(history.cursor + 1, len(history.moves))),
            "latest": lambda _: self._go(len(history.moves)),
            "resume": lambda _: self._let_bots_play(),
            "dismiss": self._dismiss_problem,
            "stop": self._stop_job,
            "whole-log": self._show_whole_log,
            "highlights": lambda value: self.set_trait("highlights", value == "true"),
        }

    # Drawing.

    def _is_playable(self) -> bool:
        return self._history.is_human(self._history.cursor) or self._history.position.is_over

    def _require_playable(self) -> None:
        if not self._is_playable():
            raise ValueError(self._why_not_playable())

    def _why_not_playable(self) -> str:
        name = self._history.names[self._history.position.turn]
        return f"It is {name}'s turn in this position. Undo or redo to reach one of your own."

    def _view(self) -> View:
        return self._history.position.view(self._history.you)

    def _scene(self, narrow: bool = False) -> Scene:
        scene = self._view()._scene(replace(self._look(), narrow=narrow))
        if self._refused:
            scene.point_out(self._refused.places, self._refused.cards, "fault")
        return scene

    def _bar(self, scene: Scene) -> list[Html]:
        history = self._history
        if history.position.is_over:
            buttons = self._closing_buttons()
        elif self._is_playable():
            buttons = action_buttons(scene, self._shows_legal_moves())
        elif not history.at_end:
            buttons = [controls.button("Back to the game", "latest", primary=True)]
        elif self._bot_is_due() and self._notice:
            buttons = [controls.button("Ask the bot again", "resume")]
        else:
            buttons = self._closing_buttons()
        status = tag("p.kw-result" if history.position.is_over else "p", scene.status)
        return [status, *buttons]

    def _shows_legal_moves(self) -> bool:
        return self.highlights

    def _log_blocks(self) -> Blocks:
        return {"log": controls.log(self._history, self._whole_log)}

    def _panels(self) -> tuple[Blocks, Blocks]:
        """The panel, unless something has taken it over."""
        return self._panel()

    def _sentences(self, scene: Scene) -> list[str]:
        """What a screen reader hears of this frame, besides the notice."""
        if starred := scene.names_marked("hint"):
            return [f"The star is on: {'; '.join(starred)}."]
        history, last = self._history, self._history.cursor - 1
        if last < 0:
            return [scene.status]
        seat = history.positions[last].turn if history.you is None else history.you
        before, after = (position.view(seat) for position in history.positions[last : last + 2])
        news = "" if self._look().hides_hand else before._news(history.moves[last], after)
        return [f"{history.words(last)}.", news, scene.status]

    def _compose(self) -> Frame:
        scene = self._scene()
        (above, below), footer = self._panels(), self._footer()
        if self._progress.problem not in ("", self._dismissed_problem):
            warning = Notice(
                self._progress.problem, "bad", extra=controls.row(controls.button("OK", "dismiss"))
            )
            above = above | {"progress-problem": warning.html()}
        if self._job:
            below = {"job": self._job.pieces()} | below
        notice = self._trouble or self._notice
        if not self._bot_is_due():
            self._trouble = None
        frame = {
            "title": scene.title,
            "scene": scene_data(scene),
            "narrowScene": scene_data(self._scene(narrow=True)) if self._wants_narrow else None,
            "playable": self._is_playable(),
            "legal": scene.legal if self._is_playable() else [],
            "highlights": self._shows_legal_moves(),
            "origin": self._origin,
            "bar": self._bar(scene),
            "above": above,
            "notice": notice.html() if notice else "",
            "below": below,
            "footer": footer,
            "spoken": spoken(" ".join(filter(None, self._sentences(scene)))),
        }

        self._origin = ""
        return frame

    def _redraw(self, _change: object = None) -> None:
        with self._changing():
            pass

    def _picture(self) -> str:
        return draw_svg(self._scene())


def number_in(text: str) -> int:
    """A whole number as someone typed it."""
    digits = text.strip().lstrip("#").replace(",", "")
    if not digits.isdecimal() or len(digits) > 20:
        raise ValueError(f"{text!r:.40} is not a whole number. Type one such as 7.")
    return int(digits)
