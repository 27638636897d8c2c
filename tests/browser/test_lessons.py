from playwright.sync_api import expect

import kings_widgets as kw
from tests.browser.player import Player


def test_a_lesson_from_its_tutorial_to_the_end(lab, page):
    lab.open(page, "tutorials/02-corner-mix-ups.ipynb")
    player = Player(page)
    player.move("4D>NE")
    expect(player.notice).to_contain_text("Nearly everyone tries that once")
    player.press("Show me")
    expect(player.notice).to_contain_text("play it yourself")
    player.press("Retry")
    steps = kw.lesson("corner/mix-ups").lesson.steps
    for step in steps:
        expect(player.table.locator("h3")).to_have_text(step.title)
        player.solve(step)
        player.press("Finish" if step is steps[-1] else "Next")
    expect(player.notice).to_contain_text("Lesson complete!")
