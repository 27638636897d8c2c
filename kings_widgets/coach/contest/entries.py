"""Bots in a form that can be sent to another process, and made afresh there for each game."""

from __future__ import annotations

import ast
import io
import os
import pickle
import sys
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from kings_widgets import files
from kings_widgets.coach.bots import as_bot, named_bots
from kings_widgets.core.protocol import Bot

_CACHED_FUNCTION = type(cache(len))


class NoBotError(Exception):
    """There is no bot to ask. The message is the reason for its forfeits."""


@dataclass(frozen=True)
class PackedBot:
    packed: bytes

    def load(self) -> Bot:
        function: Bot = pickle.loads(self.packed)
        return function


@dataclass(frozen=True)
class BotFile:
    path: Path
    source: str

    @cached_property
    def _code(self) -> CodeType:
        return compile(self.source, self.path, "exec", dont_inherit=True)

    def load(self) -> Bot:
        folder = str(self.path.parent)
        if folder not in sys.path:
            sys.path.append(folder)  # Last, so that a classmate's random.py hides nothing.
        with suppress(FileNotFoundError):  # A cluster's worker may not have the folder.
            os.chdir(folder)
        for name in self._neighbors:
            sys.modules.pop(name, None)
        module = sys.modules["student_bot"] = ModuleType("student_bot")
        module.__file__, sys.argv = str(self.path), [str(self.path)]
        exec(self._code, vars(module))
        function: Bot | None = vars(module).get("bot")
        if not callable(function):
            raise NoBotError(f"{self.path.name} has no function called bot.")
        return function

    @property
    def _neighbors(self) -> list[str]:
        """The modules that were imported from the file's folder, which also start afresh."""
        return [
            name
            for name in self._names_in_folder & sys.modules.keys()
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == self.path.parent
        ]

    @cached_property
    def _names_in_folder(self) -> set[str]:
        return {path.stem for path in self.path.parent.glob("*.py")}


@dataclass(frozen=True)
class MissingBot:
    reason: str

    def load(self) -> Bot:
        raise NoBotError(self.reason)


Entrant = PackedBot | BotFile | MissingBot


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _packed(function: Bot) -> Entrant:
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: Any) -> Any:
            # A notebook's @cache function would go by name, which means nothing elsewhere.
            if isinstance(thing, _CACHED_FUNCTION) and thing.__module__ == "__main__":
                return _cached, (thing.__wrapped__, thing.cache_parameters())
            return super().reducer_override(thing)

    packed = io.BytesIO()
    try:
        Packer(packed).dump(function)
    except Exception as error:
        return MissingBot(f"It uses something that can't be sent to another process: {error}.")
    return PackedBot(packed.getvalue())


def _read(path: Path) -> Entrant:
    try:
        return BotFile(path.absolute(), files.read_text(path))
    except (ValueError, OSError) as error:
        return MissingBot(f"{path.name} can't be read. {error}")


def _syntax(entry: Entrant) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(entry.source))) if isinstance(entry, BotFile) else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # Its own process will say what is wrong.


def _imported(node: ast.AST) -> list[str | None]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) else []


def _defines_bot(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id == "bot" and isinstance(node.ctx, ast.Store) and not node.col_offset
    return isinstance(node, ast.FunctionDef) and node.name == "bot"


def _in_folder(folder: Path) -> dict[str, Entrant]:
    """Each file, but for helpers: those that another imports and that define no bot."""
    found = {
        unicodedata.normalize("NFC", path.stem): _read(path)
        for path in folder.iterdir()
        if path.suffix.lower() == ".py" and path.name[0] not in "._" and not path.is_dir()
    }
    syntax = {name: _syntax(entry) for name, entry in found.items()}
    imported = {
        module
        for name, nodes in syntax.items()
        for node in nodes
        for module in _imported(node)
        if module != name
    }
    if not found:
        raise ValueError(f"There are no .py files in {folder}. Each bot is one such file.")
    return {
        name: found[name]
        for name in sorted(found, key=lambda name: (name.casefold(), name))
        if name not in imported or any(map(_defines_bot, syntax[name]))
    }


def _is_file_name(bot: object) -> bool:
    return isinstance(bot, os.PathLike) or (isinstance(bot, str) and bot.lower().endswith(".py"))


def entries(bots: Any) -> dict[str, Entrant]:
    """By name, from a folder, a list or a mapping."""
    if isinstance(bots, str | os.PathLike):
        if not (folder := Path(bots).expanduser()).is_dir():
            raise ValueError(
                f"There is no folder {folder}. Give a folder of .py files, or bots by name, "
                'such as {"Ana": ana, "Ben": "steady"}.'
            )
        return _in_folder(folder)
    if not isinstance(bots, Mapping):
        bots = named_bots(bots)
    return {
        str(name): _read(Path(bot)) if _is_file_name(bot) else _packed(as_bot(bot))
        for name, bot in bots.items()
    }
