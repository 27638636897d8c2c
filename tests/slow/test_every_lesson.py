import re

import pytest
from playwright.sync_api import expect

import kings_widgets as kw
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
        expect(player.table.locator("h2")).to_have_text(step.title)
        player.solve(step)
        assert side.evaluate("side => side.scrollHeight <= side.clientHeight"), step.title
        expect(player.table.locator(".kw-overlay image")).to_have_count(2 * step.compare)
        player.press("Finish" if step is lesson.steps[-1] else "Next")
    expect(player.notice).to_contain_text("Lesson complete!")
