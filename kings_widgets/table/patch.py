"""The difference between two frames. Its twin is ``frontend/patch.ts``."""

from typing import Any


def patch(new: Any, old: Any) -> Any:
    """None for no change, ``[value]`` for a new value, and a dict for changes within one.

    In a list, a number stands for the old list's item at that index.
    """
    if new == old:
        return None
    if isinstance(new, dict) and isinstance(old, dict):
        changes = {
            key: patch(value, old[key]) if key in old else [value] for key, value in new.items()
        }
        return {"fields": changes}
    if isinstance(new, list) and isinstance(old, list):
        items = [
            old.index(item) if item in old else patch(item, old[i]) if i < len(old) else [item]
            for i, item in enumerate(new)
        ]
        return {"items": items}
    return [new]
