"""Reading a TOML file so that every error names its place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from kings_widgets.files import TOO_DEEP, check_nesting
from kings_widgets.words import suggestion

T = TypeVar("T")

_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place in front of any ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"line (\d+)", str(error))
        lines = text.split("\n")
        number = int(found[1]) if found else len(lines)
        line = lines[number - 1].strip()
        if re.search("[“”‘’„]", line):
            cause = 'it has curly quotes. Use straight ones (") and a plain-text editor'
        else:
            cause = str(error)
        raise ValueError(
            f"Line {number} is not valid TOML: {cause}. It reads: {line:.80}"
        ) from None
    check_nesting(table)
    return table


class Fields:
    """One table of a file, which may hold only the known keys."""

    def __init__(self, table: object, known: Iterable[str]) -> None:
        if not isinstance(table, dict):
            raise ValueError(f"This should be a table of fields, not {table!r:.40}.")
        self.table: dict[str, Any] = table
        keys = list(known)
        for key in table:
            if key not in keys:
                raise ValueError(f"There is no field {key!r:.40}. {suggestion(key, keys)}")

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def get(self, key: str, default: T) -> T:
        """The field, which must be of its default's type."""
        value: T = self.table.get(key, default)
        if type(value) is not type(default):
            raise ValueError(f"{key}: This should be {_KINDS[type(default)]}, not {value!r:.40}.")
        return value

    def text(self, key: str) -> str:
        """A text field that must be there."""
        if not (value := self.get(key, "").strip()):
            raise ValueError(f"The field {key!r} is missing or empty.")
        return value

    def words(self, key: str) -> list[str]:
        """A list of texts, or one text with commas between them."""
        value = self.table.get(key, [])
        items = value.split(",") if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise ValueError(f"{key}: This should be text with commas, or a list of texts.")
        return [item.strip() for item in items if item.strip()]

    def each(self, key: str, read: Callable[[object], T]) -> tuple[T, ...]:
        """Read a ``[[key]]`` list of tables."""
        tables = self.table.get(key, [])
        if not isinstance(tables, list):
            raise ValueError(f"{key}: Write this heading in double brackets, once for each {key}.")
        results = []
        for number, table in enumerate(tables, start=1):
            with located(f"{key} {number}"):
                results.append(read(table))
        return tuple(results)
