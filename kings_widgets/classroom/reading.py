"""Finding a hand-in in a text."""

from __future__ import annotations

from collections.abc import Iterable

from kings_widgets.classroom import codes
from kings_widgets.classroom.handin import HandIn
from kings_widgets.classroom.upgrading import upgraded
from kings_widgets.course.lesson import Lesson


def hand_ins_in(text: str) -> list[str | ValueError]:
    """The JSON of each hand-in that a file or a paste holds, or what is wrong with it."""
    if text.lstrip().startswith("{") and '"kings-widgets/' in text[:200]:
        return [text]
    return list(codes.codes_in(text)) or [
        text if text.lstrip()[:1] in ("{", "[", "") else ValueError("It holds no hand-in or code.")
    ]


def read_hand_in(text: str, lessons: Iterable[Lesson] = ()) -> HandIn:
    first, *others = hand_ins_in(text)
    if isinstance(first, ValueError):
        raise first
    if others:
        raise ValueError(f"It holds {len(others) + 1} codes, and one is expected.")
    return upgraded(HandIn.from_json(first), lessons)


def is_pasted(source: object) -> bool:
    """Whether this is a hand-in's own text, and not the name of a file or a folder."""
    return isinstance(source, str) and (
        len(source) > 250 or any(m in source for m in ("KINGS1:", ":END", "\n"))
    )
