"""Simulated students, who work an assignment at the real table and make some mistakes."""

import os
import random
import tempfile
from contextlib import suppress
from unittest.mock import patch

import kings_widgets as kw
from kings_widgets.core.game import baseline, game_of
from kings_widgets.course.progress import PATH_VARIABLE
from kings_widgets.table.assignment_table import AssignmentTable

SLIPS = {
    "corner": ["kings-only"] * 3 + ["whole-pile"] * 4 + ["alternate-colors", "one-lower"],
    "way": ["alternate-colors", "one-apart", "no-wrap"],
}


def example_assignment() -> kw.Assignment:
    return kw.Assignment(
        "Kings in the Corner, day one",
        lessons=["corner/rules", "corner/mix-ups"],
        puzzles=kw.puzzles()[:2],
        deals=[kw.KingsCorner.deal(2)],
    )


def _play(table: AssignmentTable, move: str, chance: random.Random, carelessness: float) -> None:
    drills = game_of(table.game).drills
    assert drills
    wrong = list(drills.tempting(table.game.view(), chance.choice(SLIPS[table.game._key])))
    if wrong and chance.random() < carelessness:
        with suppress(kw.IllegalMove):
            table.play(chance.choice(wrong))
    if chance.random() < carelessness / 4:
        table.hint()
    table.play(move)


def _work_step(table: AssignmentTable, chance: random.Random, carelessness: float) -> None:
    step = table.lesson.steps[table.step]
    for move in step.own_moves:
        _play(table, move, chance, carelessness)
    while step.is_whole_game and not table.game.is_over:
        is_idle = chance.random() < carelessness
        move = table.game.legal_moves()[-1] if is_idle else baseline(table.game.view())
        _play(table, move, chance, carelessness)
    for index, choice in enumerate(step.choices):
        if choice.is_right or chance.random() < carelessness:
            table.answer(index)
    table.next()


def hand_in(assignment: kw.Assignment, name: str, seed: int, stamina: float = 1) -> str:
    """The code of a student who goes on to each next step with a chance of ``stamina``."""
    chance = random.Random(seed)
    carelessness = chance.uniform(0.03, 0.3)
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        os.environ[PATH_VARIABLE] = f"{folder}/progress.json"
        table = kw.assignment(assignment)
        table.name, table._handin.id = name, f"{seed:08x}"
        with table._changing():
            for part, lesson in enumerate(assignment._parts):
                table.open_part(part)
                for _ in lesson.steps:
                    stamina *= chance.random() < stamina
                    if stamina:
                        _work_step(table, chance, carelessness)
        table.close()
    return table.code
