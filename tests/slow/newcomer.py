from playwright.sync_api import expect

import kings_widgets as kw
from tests.browser.lab import command
from tests.browser.player import Player


def begin_as_a_newcomer(lab, page):
    """See the start page's picture, choose Run All, and finish the first lesson."""
    lab.visit(page, run=False)
    expect(page.locator(".jp-RenderedSVG img")).to_be_visible()
    command(page, "notebook:run-all-cells")
    expect(Player(page).table).to_be_in_viewport(ratio=0.95)
    Player(page).finish(kw.lessons()[0])
