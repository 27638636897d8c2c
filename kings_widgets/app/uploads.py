"""Several files at once, as they are. Its twin is ``frontend/files.ts``."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kings_widgets.markup import Html, tag

# Jupyter closes the connection on a message of more than 10 MiB.
MAX_BYTES, MAX_FILES = 9_000_000, 2000

Upload = tuple[str, bytes]
Uploads = dict[str, Callable[[list[Upload]], object]]


def picker(label: str, command: str, *, many: bool = False, folder: bool = False) -> Html:
    kinds = {"multiple": many, "webkitdirectory": folder}
    return tag("label.kw-file", label, tag("input", type="file", data_upload=command, **kinds))


def drop_zone(command: str, *content: str) -> Html:
    return tag("div.kw-drop", *content, data_drop=command)


def unpack(listing: Sequence[object], data: bytes) -> list[Upload]:
    """The page lists each name and size, and sends the files end to end if they are in limits."""
    if len(listing) > MAX_FILES:
        raise ValueError(f"That is more than {MAX_FILES:,} files. Add them a few at a time.")
    found, end = [], 0
    for entry in listing:
        match entry:
            case [str(name), int(size)] if size >= 0:
                found.append((name, data[end : (end := end + size)]))
            case _:
                raise ValueError(f"The page listed a file as {entry!r:.60}, so it was ignored.")
    if end > MAX_BYTES:
        raise ValueError(
            f"That is {end / 1e6:,.1f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB at a time. "
            "Add fewer files at once. If it is one zip, unpack it first."
        )
    if not found or end != len(data):
        raise ValueError("The browser found no files there that it could read. Choose them again.")
    return found
