"""``Explorer``: an analysis board that ranks every sensible move."""

from __future__ import annotations

from typing import Any

from kings_widgets.coach.estimates import Estimate
from kings_widgets.coach.hinting import coach_for, hints
from kings_widgets.coach.ranking import RankedMove, rank_moves
from kings_widgets.core.game import baseline, require_position
from kings_widgets.core.protocol import Bot, Position
from kings_widgets.markup import Html, tag, with_cards
from kings_widgets.picture.scene import Scene
from kings_widgets.table import controls
from kings_widgets.table.board import Blocks, Board, number_in
from kings_widgets.table.controls import button, row
from kings_widgets.table.history import History
from kings_widgets.table.jobs import finish
from kings_widgets.table.page import Command


class Explorer(Board):
    """Takes a position, or a table whose game it copies. You are the player to move.

    Estimates use only what that player sees. A move that you try turns the real cards.
    """

    def __init__(self, game: Position | Board, **traits: Any) -> None:
        position = game.game if isinstance(game, Board) else require_position(game)
        self._rankings: dict[Position, list[RankedMove]] = {}
        super().__init__(History(position), **traits)
        self._begin(self._history)

    @property
    def ranking(self) -> list[RankedMove]:
        """The moves from here, best first: ``move``, ``reason``, ``chance``, ``margin``."""
        with self._changing():
            if self.game not in self._rankings:
                self._job = None
                self._keep(finish(rank_moves(self._view())))
            return list(self._rankings[self.game])

    def come_back(self) -> None:
        """Return to the position that the exploring started from."""
        self._go(0)

    def __repr__(self) -> str:
        lines = [f"{hint.move}: {hint.reason}" for hint in hints(self._view(), "expert")]
        return "\n".join([self.game._heading(), repr(self._view()), "", *lines]).strip()

    def _bot_for(self, seat: int) -> Bot:
        return baseline

    def _begin(self, history: History) -> None:
        history.you = history.position.turn
        self._rankings.clear()
        super()._begin(history)

    def _keep(self, ranking: list[RankedMove]) -> None:
        self._rankings[self.game] = ranking

    def _estimate(self, _: str = "") -> None:
        self._job = None
        if self._history.position not in self._rankings and self._view().legal_moves():
            self._start_job("Playing it out", rank_moves(self._view()), self._keep)

    def _moved(self, origin: str = "") -> None:
        super()._moved(origin)
        self._estimate()

    def _commands(self) -> dict[str, Command]:
        return super()._commands() | {
            "come-back": lambda _: self.come_back(),
            "estimate": self._estimate,
            "deal": lambda value: self._begin(History(self.game._dealt(number_in(value)))),
        }

    def _scene(self, narrow: bool = False) -> Scene:
        scene = super()._scene(narrow)
        scene.previews = [hint.move for hint in hints(self._view(), "expert")]
        return scene

    def _option(self, move: str, reason: str, chance: str = "", note: str = "") -> Html:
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

    def _options(self) -> list[Html]:
        view, ranking = self._view(), self._rankings.get(self._history.position)
        if not ranking:
            options = [self._option(hint.move, hint.reason) for hint in hints(view, "expert")]
            is_stopped = bool(options) and self._job is None
            return [row(button("Estimate the chances", "estimate"))] * is_stopped + options
        options = [
            self._option(
                each.move,
                each.reason,
                str(Estimate(each.chance, each.margin)),
                "Too close to the first to call." * (each.is_close and place > 0),
            )
            for place, each in enumerate(ranking)
        ]
        return [*options, tag("p.kw-small", f"Chances of winning. {coach_for(view).assumes}")]

    def _panel(self) -> tuple[Blocks, Blocks]:
        history = self._history
        above: Blocks = {
            "title": tag("h2", "Hint explorer"),
            "history": row(
                controls.deal_field(history.position.deal_number),
                button("Undo", "undo", enabled=history.undo_stop() is not None, key="u"),
                button("Come back", "come-back", enabled=history.cursor > 0),
            ),
        }
        return above, {"list": self._options()}
