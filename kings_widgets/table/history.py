"""A game's moves, with a cursor for undo and redo."""

from __future__ import annotations

from kings_widgets.core.moves import Move
from kings_widgets.core.protocol import Position, seat_names
from kings_widgets.games.corner.notation import PASS


class History:
    """``positions[i]`` is the game before ``moves[i]``. Moves past the cursor can be redone.

    ``you`` is the learner's seat, or None when the players share one screen.
    """

    def __init__(self, start: Position, you: int | None = 0) -> None:
        self.positions = [start]
        self.moves: list[Move] = []
        self.cursor = 0
        self.you = you
        self._words: dict[tuple[int, int | None], str] = {}

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(self.position.players, self.you)

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.moves)

    def push(self, move: str) -> None:
        after, spelled = self.position.play(move), self.position._read(move)
        if not self.at_end:
            self._words = {key: text for key, text in self._words.items() if key[0] < self.cursor}
        self.moves[self.cursor :] = [spelled]
        self.cursor += 1
        self.positions[self.cursor :] = [after]

    def copy(self) -> History:
        twin = History(self.positions[0], self.you)
        twin.positions, twin.moves, twin.cursor = (
            list(self.positions),
            list(self.moves),
            self.cursor,
        )
        twin._words = dict(self._words)
        return twin

    def turns_ended(self) -> int:
        """How often the learner has passed, up to the cursor."""
        made = zip(self.moves[: self.cursor], self.positions, strict=False)
        return sum(move == PASS and position.turn == self.you for move, position in made)

    def words(self, index: int) -> str:
        """Move ``index`` as the log tells it."""
        key = index, self.you
        if key not in self._words:
            self._words[key] = self.positions[index].view()._narrate(self.moves[index], self.names)
        return self._words[key]

    def is_human(self, index: int) -> bool:
        return self.you in (None, self.positions[index].turn)

    def undo_stop(self) -> int | None:
        """Where undo goes: to just before a person's last move."""
        return next((i for i in range(self.cursor - 1, -1, -1) if self.is_human(i)), None)

    def redo_stop(self) -> int | None:
        if self.at_end:
            return None
        later = range(self.cursor + 1, len(self.moves))
        return next((i for i in later if self.is_human(i)), len(self.moves))
