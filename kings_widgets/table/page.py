"""The widget's link to the page: frames go out, and checked messages come in."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from kings_widgets.files import decode
from kings_widgets.picture import art
from kings_widgets.table.frame import Notice
from kings_widgets.table.jobs import Job, Work

Command = Callable[[str], object]
Frame = dict[str, Any]

_STATIC = files("kings_widgets.table") / "static"
ART = json.dumps({"parts": art.PARTS, "faces": art.FACES})


class Page(anywidget.AnyWidget):
    """Subclasses say what to draw (``_compose``) and what may be asked (``_commands``)."""

    # Text and not a Path: anywidget watches a Path, which keeps every closed widget alive.
    _esm = (_STATIC / "table.js").read_text(encoding="utf-8")
    _css = (_STATIC / "table.css").read_text(encoding="utf-8")
    _art = traitlets.Unicode(ART).tag(sync=True)
    _frame = traitlets.Dict().tag(sync=True, to_json=lambda frame, _: _as_json(frame))

    def __init__(self, **traits: Any) -> None:
        # A host may handle clicks on another thread while a cell is using the same table.
        self._lock = threading.RLock()
        self._depth = 0
        self._serial = 0
        self._stamp = 0  # Names the situation that a click was made in.
        self._is_stale = False
        self._wants_narrow = False
        self._asking_view = ""
        self._job: Job | None = None
        self._notice: Notice | None = None
        self._owns_layout = "layout" not in traits
        super().__init__(**traits)
        self.on_msg(self._receive)

    def _compose(self) -> Frame:
        raise NotImplementedError

    def _commands(self) -> dict[str, Command]:
        raise NotImplementedError

    def _picture(self) -> str:
        raise NotImplementedError

    def _publish(self, paced: bool = False) -> None:
        """Send a frame. The page holds a paced one back until the one before has been seen."""
        self._is_stale = False
        self._show(self._next_frame(paced))

    def _next_frame(self, paced: bool = False) -> Frame:
        frame = self._compose() | {"serial": self._serial + 1, "stamp": self._stamp, "paced": paced}
        return frame | {"working": self._job is not None}

    def _show(self, frame: Frame) -> None:
        self._serial, self._frame = frame["serial"], frame

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Publish once when the outermost change ends, whether or not it went well."""
        with self._lock:
            self._depth += 1
            self._is_stale = True
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth and self._is_stale:
                    self._publish()

    def _receive(self, _widget: object, message: object, buffers: list[bytes]) -> None:
        fields = message if isinstance(message, dict) else {}
        with self._lock:
            if fields.get("command") != "work":
                self._attempt(lambda: self._obey(message, buffers))
            elif fields.get("serial") == self._serial:  # Every view asks; one is answered.
                self._attempt(self._work)

    def _attempt(self, act: Callable[[], None]) -> None:
        with self._changing():
            try:
                act()
            except ValueError as error:
                self._tell(Notice(str(error), "bad"))
            except KeyboardInterrupt:
                self._tell(Notice("Interrupted. The game is as you left it."))
            except Exception as error:
                self.log.exception("The table could not carry out a request")
                self._tell(Notice(f"That did not work: {type(error).__name__}: {error}", "bad"))

    def _obey(self, message: object, buffers: list[bytes]) -> None:
        if message == {"command": "narrow"}:
            self._wants_narrow = True
            return
        if isinstance(message, dict):
            self._asking_view = str(message.get("view"))
        match message:
            case {"command": str(name), "value": str(value), "stamp": int(stamp)}:
                command = self._commands().get(name)
            case _:
                raise ValueError(
                    "The page sent a message without a command, a value and a stamp, "
                    f"so it was ignored: {message!r:.80}"
                )
        if command is None:
            raise ValueError(f"The page sent an unknown command, {name!r:.40}, so it was ignored.")
        if stamp != self._stamp:
            self._tell(Notice("That click was made on an earlier position, so it was ignored."))
        elif buffers:
            command(_uploaded_text(value, bytes(buffers[0])))
        else:
            command(value)

    def _start_job(self, label: str, work: Work[Any], deliver: Callable[[Any], object]) -> None:
        self._job = Job(label, work, deliver)

    def _work(self) -> None:
        job, self._job = self._job, None  # A job that fails is not tried again.
        if job and job.advance():
            self._job = job

    def _stop_job(self, _: str) -> None:
        self._job = None

    def _tell(self, notice: Notice | None) -> None:
        self._notice, self._is_stale = notice, True

    def _download(self, name: str, text: str) -> None:
        self.send({"download": name, "text": text, "view": self._asking_view})

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0]["image/svg+xml"] = self._picture()
        return bundle

    def close(self) -> None:
        """Remove the table from the page and free it."""
        if getattr(self, "comm", None) is not None and self._owns_layout:
            self.layout.close()
        super().close()


def _as_json(value: object) -> str:
    """As text, which ipywidgets passes on without searching it for buffers and widgets."""
    return json.dumps(value, separators=(",", ":"), check_circular=False)


def _uploaded_text(name: str, data: bytes) -> str:
    try:
        return decode(data)
    except ValueError as error:
        raise ValueError(f"Can't open {name:.80}. {error}") from None
