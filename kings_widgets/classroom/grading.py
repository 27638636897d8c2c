"""One student's results, recomputed from their hand-in."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from kings_widgets import files
from kings_widgets.classroom.handin import HandIn, PartEntry
from kings_widgets.classroom.reading import is_pasted, read_hand_in
from kings_widgets.core.history import History
from kings_widgets.course.attempt import Attempt, Deed
from kings_widgets.course.fields import located


@dataclass(frozen=True)
class PartResult:
    """``outcome`` tells how the part's whole game first ended, if it has one that did."""

    title: str
    fingerprint: str
    steps_done: int
    steps: int
    won: bool = False
    outcome: str = ""
    _games: tuple[History, ...] = field(default=(), repr=False, compare=False)

    @property
    def finished(self) -> bool:
        return self.steps_done == self.steps


@dataclass(frozen=True)
class Result:
    """``parts`` goes by name, and ``wrong`` counts refused and misjudged moves by ``game/rule-id``.

    ``wrong_answers`` counts the questions of any kind whose first answer was wrong.
    """

    name: str
    title: str
    parts: dict[str, PartResult]
    wrong: Counter[str]
    hints: int
    undos: int
    shown: int
    wrong_answers: int = 0

    @property
    def finished(self) -> bool:
        return all(part.finished for part in self.parts.values())


def _outcome(game: History) -> str:
    end = game.position
    return "won" if end.winner == 0 else end._loss()


def _attempts_in(part: PartEntry) -> list[Attempt]:
    attempts = []
    for number, step in enumerate(part.steps, start=1):
        with located(f"{part.title}, step {number}"):
            if step.events:
                attempts.append(step.replay())
                for _, fault in attempts[-1].faults:
                    raise ValueError(fault)
    return attempts


def results_of(work: HandIn) -> Result:
    parts, deeds = {}, list[Deed]()
    for part in work.parts:
        attempts = _attempts_in(part)
        deeds += [deed for attempt in attempts for deed in attempt.deeds]
        ended = [attempt.first_finish for attempt in attempts if attempt.first_finish]
        parts[part.name] = PartResult(
            part.title,
            part.fingerprint,
            sum(attempt.is_done for attempt in attempts),
            len(part.steps),
            won=bool(ended) and ended[-1].position.winner == 0,
            outcome=_outcome(ended[-1]) if ended else "",
            _games=tuple(a.first_finish or a.stand().history for a in attempts if a.is_whole_game),
        )
    wrong = Counter(deed.rule for deed in deeds if deed.rule and deed.kind != "right")
    kinds = Counter(deed.kind for deed in deeds)
    aids = kinds["hint"], kinds["undo"], kinds["shown"]
    return Result(work.name, work.title, parts, wrong, *aids, kinds["wrong"] + kinds["doubted"])


def grade(hand_in: files.FilePath) -> Result:
    """Replay one hand-in, given as a file or as a code. A test can assert on the result."""
    if is_pasted(hand_in):
        return results_of(read_hand_in(str(hand_in)))
    with located(Path(hand_in).name):
        return results_of(read_hand_in(files.read_text(hand_in)))
