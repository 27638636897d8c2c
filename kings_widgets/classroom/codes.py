"""A hand-in as text that survives being pasted into a chat, an email or a form."""

from __future__ import annotations

import base64
import binascii
import re
import zlib
from collections.abc import Iterator

from kings_widgets.files import MAX_FILE_BYTES, TOO_LARGE

START, END = "KINGS1:", ":END"
_MARKS = re.compile(r"KINGS(\d{1,3}):|:END")
# Spaces, line wraps, the > of a quoted reply, and the invisible marks that chat programs add.
_PADDING = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff]")
# Text that most hand-ins hold, which makes a code shorter. Version 1 codes need exactly this.
_COMMON = (
    b'"columns":["waste":"aces":"turned_ace":true,"redealt":true "cleared":"on_waste": waste>aces '
    b"redeal 1>waste 2>waste 3>waste 4>waste 5>waste 6>waste 7>waste 8>waste "
    b'draw draw {"game":"way",'
    b'"deal":"players":"title":"King\'s Way, deal "title":"Kings in the Corner: common mix-ups",'
    b'"fingerprint":"steps":["drawn":false "right":[1],"judge":"tempts":true},"cards_left":'
    b'"in_corner":"together":"turn_ended":true "won":true "over":true "played":" pass draw '
    b'{"format":"kings-widgets/hand-in","version":1,"id":"name":"hints":true,"undo":true,"parts":'
    b'[{"name":"corner/"},{"task":{"game":"corner","position":{"hands":["JD 3C 8D"],"piles":{"N":"'
    b'","E":"","S":"","W":""},"stock":"QD 2H 10D"},"goal":{"events":"'
)


def to_code(text: str) -> str:
    packer = zlib.compressobj(9, zdict=_COMMON)
    packed = packer.compress(text.encode()) + packer.flush()
    return START + base64.b64encode(packed).decode().rstrip("=") + END


def _unpack(body: str) -> str:
    unpacker = zlib.decompressobj(zdict=_COMMON)
    try:
        packed = base64.b64decode(body + "=" * (-len(body) % 4), validate=True)
        data = unpacker.decompress(packed, MAX_FILE_BYTES + 1)
    except (binascii.Error, zlib.error, ValueError):
        raise ValueError("The code is damaged: some of it is changed or missing.") from None
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(TOO_LARGE)
    if not unpacker.eof:
        raise ValueError("The code is cut off: some of it is missing.")
    return data.decode(errors="replace")


def codes_in(text: str) -> Iterator[str | ValueError]:
    """Each code's content, or what is wrong with it, in the order that they appear."""
    text = _PADDING.sub("", text)
    marks = list(_MARKS.finditer(text))
    for index, mark in enumerate(marks):
        following = marks[index + 1] if index + 1 < len(marks) else None
        if mark[1] is None:
            if not index or marks[index - 1][1] is None:
                yield ValueError(f"The code is cut off: it should start with {START}")
        elif mark[0] != START:
            yield ValueError("The code is from a newer kings-widgets. Upgrade to open it.")
        elif following is None or following[1] is not None:
            yield ValueError(f"The code is cut off: it should end with {END}")
        else:
            try:
                yield _unpack(text[mark.end() : following.start()])
            except ValueError as error:
                yield error
