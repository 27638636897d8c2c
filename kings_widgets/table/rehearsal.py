"""Answers worked out while the learner thinks, so that a click is answered at once."""

from __future__ import annotations

import asyncio
import time
from typing import Any, Self

from traitlets import HasTraits

from kings_widgets.table.page import Frame, Page
from kings_widgets.table.patch import difference

IDLE_AFTER_SECONDS = 0.1  # The frame just sent reaches the page first.
DRAWING_SECONDS = 0.03


class RehearsedPage(Page):
    """Keeps the frame that each legal move leads to, and sends it before making the move.

    The move is then made as any other, and a frame follows if there is more to show, such as a
    lesson's verdict. Until its click an answer stays in the kernel: a draw's shows a hidden card.
    """

    def __init__(self, **traits: Any) -> None:
        self._answers_ready: dict[str, tuple[Frame, object]] = {}
        self._will_rehearse = False
        self._has_answered = False
        super().__init__(**traits)

    def _may_rehearse(self) -> bool:
        """Only where a legal click is sure to be played, and ``_act`` has no other effect."""
        return False

    def _act(self, move: str) -> None:
        """Make the move on an understudy, which shares every container with the real table."""
        raise NotImplementedError

    def _show(self, frame: Frame) -> None:
        has_answered, self._has_answered = self._has_answered, False
        if not (has_answered and frame | {"serial": self._serial} == self._frame):
            super()._show(frame)
        self._answers_ready = {}
        self._rehearse_when_idle()

    def _obey(self, message: object, buffers: list[bytes]) -> None:
        match message:
            case {"command": "move", "value": str(move), "stamp": self._stamp} if (
                self._page_is_in_step and move in self._answers_ready
            ):
                self._send_patch(*self._answers_ready[move])
                self._has_answered = True
        super()._obey(message, buffers)

    def _let_page_draw(self) -> None:
        """The server and the browser may share this core, and the answer needs them both."""
        if self._has_answered:
            time.sleep(DRAWING_SECONDS)

    def _rehearse_when_idle(self) -> None:
        if self._will_rehearse:
            return
        try:
            asyncio.get_running_loop().call_later(IDLE_AFTER_SECONDS, self._rehearse)
        except RuntimeError:
            return  # A plain script has no loop to idle in, and no page to answer.
        self._will_rehearse = True

    def _rehearse(self) -> None:
        with self._lock:
            self._will_rehearse = False
            if self.comm is None or self._job or not self._may_rehearse():
                return
            for move in self._frame["legal"]:
                understudy = self._understudy()
                understudy._act(move)
                frame = understudy._next_frame()
                self._answers_ready[move] = frame, difference(self._frame, frame)

    def _understudy(self) -> Self:
        """A shallow copy that no page and no observer hears from."""
        twin = object.__new__(type(self))
        twin.__dict__ = HasTraits.__getstate__(self)  # It leaves the observers out.
        twin.comm = None
        return twin
