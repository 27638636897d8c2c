"""The difference between two frames. Its twin, which applies it, is ``frontend/patch.ts``."""

from __future__ import annotations

from typing import Any


def difference(old: Any, new: Any) -> Any:
    """A dict gives its changed keys, and a list gives each item's old index or its difference.

    Text stands for itself, and anything else is wrapped as ``{"is": value}``.
    """
    if isinstance(new, str):
        return new
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        return {key: difference(old[key], part) for key, part in new.items() if old[key] != part}
    if isinstance(old, list) and isinstance(new, list):
        return [_item(old, index, item) for index, item in enumerate(new)]
    return {"is": new}


def _item(old: list[Any], index: int, item: Any) -> Any:
    before = old[index] if index < len(old) else None
    if item == before:
        return index
    return old.index(item) if item in old else difference(before, item)
