import json
import os
import random
import subprocess
import sys

import pytest

import kings_widgets as kw
from kings_widgets.core.game import rule_names
from kings_widgets.course.drills import drill
from kings_widgets.course.progress import ProgressFile, default_path
from tests.helpers import DATA, ROOT, click, panel
from tests.test_course import own_moves

SAMPLE = (DATA / "progress-v1.json").read_text(encoding="utf-8")
WRITER = """
from kings_widgets.course.progress import ProgressFile
for _ in range(40):
    ProgressFile().update(lambda progress: progress.break_rule("way/no-wrap"))
"""


def right_answer(table):
    return next(i for i, choice in enumerate(table._step.choices) if choice.is_right)


def test_tests_use_a_progress_file_of_their_own(tmp_path):
    assert default_path().parent == tmp_path


def test_version_1_opens_whole(progress_path):
    progress_path.write_text(SAMPLE)
    assert kw.lesson("welcome").done == (0, 2)
    ProgressFile().update(lambda progress: None)
    assert json.loads(progress_path.read_text()) == json.loads(SAMPLE)


def test_progress_survives_and_does_not_change_what_a_cell_shows():
    first = kw.lesson("welcome")
    shown = repr(first), first._picture()
    first.play("5H>W")
    again = kw.lesson("welcome")
    assert (again.done, again._notice.text) == ((0,), "Welcome back!")
    assert (repr(again), again._picture()) == shown


def test_two_notebooks_lose_none_of_each_others_work():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER], cwd=ROOT) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert ProgressFile().read().wrong == {"way/no-wrap": 120}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (SAMPLE[:60], "cut off"),
        ("", "empty"),
        (SAMPLE.replace('"version": 1', '"version": 2'), "Upgrade"),
        (SAMPLE.replace('"streak": 1', '"streak": "x"'), '"streak" is missing or damaged'),
    ],
)
def test_a_damaged_file_is_kept_and_reported(progress_path, text, says):
    progress_path.write_text(text)
    table = kw.lesson("welcome")
    table.play("5H>W")
    assert says in panel(table)
    assert progress_path.read_text() == text
    assert kw.lesson("welcome").done == (0,)
    progress_path.unlink()
    assert kw.lesson("welcome").done == (0,)


def test_a_failed_write_keeps_the_old_file_and_is_made_up_later(progress_path, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    progress_path.write_text(SAMPLE)
    table = kw.lesson("corner/rules")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        table.play("draw")
    assert (progress_path.read_text(), "No space left" in panel(table)) == (SAMPLE, True)
    table.next()
    table.play("5H>W")
    assert kw.lesson("corner/rules").done == (0, 1)


def test_wrong_moves_are_counted_unless_the_lesson_asked_for_them():
    click(kw.lesson("corner/mix-ups"), "move", "4D>NE")
    click(kw.Table(kw.KingsWay.deal(1)), "move", "redeal")
    table = kw.lesson("corner/mix-ups")
    table.go_to(1)
    table.answer(0)
    assert ProgressFile().read().wrong == {"way/redeal-early": 1, "corner/kings-only": 1}


def test_practice_asks_about_the_rules_broken_until_they_are_made_up(progress_path):
    progress_path.write_text(SAMPLE)
    practice, positions = kw.Practice(seed=1), []
    while "Only kings start corners" in panel(practice):
        assert practice.rule == "corner/kings-only"
        positions.append(practice.game)
        practice.answer(right_answer(practice))
        practice.next()
    assert len(set(positions)) == len(positions) >= 2
    assert "No rule needs practice" in panel(practice)


@pytest.mark.parametrize("rule", rule_names())
def test_every_rule_drills_both_ways(rule):
    wrong, right = (drill(rule, random.Random(1), is_legal) for is_legal in (False, True))
    with pytest.raises(kw.IllegalMove) as refusal:
        wrong.position.play(wrong.judged)
    assert refusal.value.rule == rule.split("/")[1]
    assert right.judged in right.position.legal_moves()


def test_graduation_has_the_tutor_on_and_sums_up():
    kw.lesson("way/rules").play("draw")
    click(kw.Table(kw.KingsWay.deal(1)), "move", "redeal")
    table = kw.lesson("way/graduation")
    for step in table.lesson.steps:
        assert table.tutor == step.goal.is_whole_game
        for move in own_moves(step):
            table.play(move)
        table.next()
    for words in ["mastered, 1 of 12", "Draw to start the waste", "To practice", "left, 6 of 7"]:
        assert words in panel(table)
