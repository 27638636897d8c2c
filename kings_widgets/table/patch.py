"""The difference between two frames. Its twin, which applies it, is ``frontend/patch.ts``."""

from __future__ import annotations

from typing import Any


def difference(old: Any, new: Any) -> dict[str, Any]:
    """A dict gives its changed ``keys``, a list its ``items``, and anything else what it ``is``."""
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        return {"keys": {k: difference(old[k], v) for k, v in new.items() if old[k] != v}}
    if isinstance(old, list) and isinstance(new, list):
        return {"items": [_item(old, index, item) for index, item in enumerate(new)]}
    return {"is": new}


def _item(old: list[Any], index: int, item: Any) -> int | dict[str, Any]:
    """Where the item was in the old list or, failing that, how to make it."""
    before = old[index] if index < len(old) else None
    if item == before:
        return index
    if item in old:
        return old.index(item)
    is_place = isinstance(item, dict) and "id" in item
    return difference(before, item) if is_place else {"is": item}
