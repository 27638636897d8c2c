import pytest
from playwright.sync_api import expect

from tests.browser.lab import KERNEL_IS_IDLE
from tests.browser.player import Player
from tests.chapters import CHAPTERS, parts_in


@pytest.mark.parametrize(
    "chapter", [path for path in CHAPTERS if any(parts_in(path))], ids=lambda path: path.stem
)
def test_every_step_through_the_page(lab, page, chapter):
    page.emulate_media(reduced_motion="reduce")  # Spares the wait for each card to land.
    lab.open(page, f"tutorials/{chapter.name}")
    parts = list(parts_in(chapter))
    # Run All moves the page until the last cell is done, and a click would land on something else.
    last = page.locator(".kw-table[data-live]").nth(len(parts) - 1)
    expect(last).to_be_attached(timeout=90_000)
    page.wait_for_function(KERNEL_IS_IDLE)
    page.wait_for_timeout(1000)
    for number, (lesson, steps) in enumerate(parts):
        player = Player(page, number)
        side = player.table.locator(".kw-side")
        for index in steps:
            step = lesson.steps[index]
            expect(player.table.locator("h2")).to_have_text(step.title)
            player.solve(step)
            assert side.evaluate("side => side.scrollHeight <= side.clientHeight"), step.title
            expect(player.table.locator(".kw-overlay image")).to_have_count(2 * step.compare)
            player.press("Finish" if index == steps[-1] else "Next")
        is_last = step is lesson.steps[-1]
        expect(player.notice).to_contain_text("Lesson complete!" if is_last else "part is done")
