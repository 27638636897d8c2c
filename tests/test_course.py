"""The course's own lessons: every solution works, and every expected mistake gets its answer."""

import pytest

import kings_widgets as kw
from kings_widgets.core.game import GAMES
from kings_widgets.course import judge
from kings_widgets.course.catalog import course
from tests.helpers import ROOT, click, every_move_text

STEPS = [
    pytest.param(lesson, index, id=f"{lesson.name}-{index + 1}")
    for lesson in kw.lessons()
    for index in range(len(lesson.steps))
]


def own_moves(step):
    position = step.position
    for move in step.solution:
        if position.turn == 0:
            yield move
        position = position.play(move)


def example_of(step, mistake):
    """Moves that end in this mistake."""
    if mistake.moves:
        return mistake.moves
    for length in range(len(step.own_moves)):
        before = step.own_moves[:length]
        position = judge.after_replies(judge.replay(step.position, before))
        for move in every_move_text(position):
            try:
                position.play(move)
            except kw.IllegalMove as refusal:
                if refusal.rule == mistake.rule:
                    return [*before, move]
    raise AssertionError(f"No move breaks {mistake.rule}.")


@pytest.mark.parametrize(("lesson", "index"), STEPS)
def test_step(lesson, index):
    table, step = kw.lesson(lesson), lesson.steps[index]
    assert len(step.text.split()) <= 50
    table.go_to(index)
    for mistake in step.mistakes:
        notices = [click(table, "move", move) for move in example_of(step, mistake)]
        assert notices[-1] == mistake.say
        assert table.done == ()
        table.retry()
    for number, choice in sorted(enumerate(step.choices), key=lambda pair: pair[1].is_right):
        assert table.done == ()
        assert choice.say in click(table, "answer", number)
    for move in own_moves(step):
        assert (table.done, table._notice) == ((), None)
        table.play(move)
    table.next()
    assert table.done == (index,)
    table.close()


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_has_a_lesson_that_teaches_it(name):
    steps = [s for lesson in kw.lessons() for s in lesson.steps if s.position._key == name]
    assert {rule for step in steps for rule in step.teaches} == set(GAMES[name].rules)


def test_every_lesson_file_is_in_the_course():
    found = [path.read_text("utf-8") for path in ROOT.glob("kings_widgets/games/*/lessons/*")]
    assert sorted(found) == sorted(course().values())
