import re

import pytest
from playwright.sync_api import expect

import kings_widgets as kw
from tests.browser.lab import command, in_kernel
from tests.browser.player import Player
from tests.helpers import ROOT

TUTORIALS = {
    name: path.name
    for path in ROOT.glob("tutorials/*.ipynb")
    for name in re.findall(r'kw\.lesson\(\\"(.+?)\\"', path.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("lesson", kw.lessons(), ids=lambda lesson: lesson.name)
def test_every_step_through_the_page(lab, page, lesson):
    page.emulate_media(reduced_motion="reduce")  # Spares the wait for each card to land.
    lab.open(page, f"tutorials/{TUTORIALS[lesson.name]}")
    player = Player(page)
    side = player.table.locator(".kw-side")
    for step in lesson.steps:
        expect(player.table.locator("h3")).to_have_text(step.title)
        player.solve(step)
        assert side.evaluate("side => side.scrollHeight <= side.clientHeight"), step.title
        expect(player.table.locator(".kw-overlay image")).to_have_count(2 * step.compare)
        player.press("Finish" if step is lesson.steps[-1] else "Next")
    expect(player.notice).to_contain_text("Lesson complete!")


def test_a_mistake_show_me_and_progress_after_a_restart(show, page, tmp_path):
    path = str(tmp_path / "mine.json")
    player = show(
        f"import os; os.environ['KINGS_WIDGETS_PROGRESS'] = {path!r}\n"
        "table = kw.lesson('corner/mix-ups')"
    )
    player.move("4D>NE")
    expect(player.notice).to_contain_text("Nearly everyone tries that once")
    player.press("Show me")
    expect(player.notice).to_contain_text("play it yourself")
    player.press("Retry")
    player.move("KS>SE")
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    command(page, "notebook:run-all-cells")
    expect(player.notice).to_contain_text("Welcome back!")
    player.press("Go to step 2")
    assert in_kernel(page, "print(table.step, table.done)") == "1 (0,)"


def test_a_puzzle_and_a_practice_question(lab, page):
    lab.open(page, "tutorials/17-puzzles.ipynb")
    player = Player(page)
    player.solve(kw.puzzles()[0]._step())
    expect(player.table).to_contain_text("Streak 1")
    lab.open(page, "tutorials/18-practice.ipynb")
    player = Player(page)
    player.press("Legal")
    expect(player.table.locator("[data-answer]")).to_have_count(1)
