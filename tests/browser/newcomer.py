"""What someone does who has just started the course, and knows nothing of Jupyter's menus."""

from playwright.sync_api import expect

import kings_widgets as kw
from tests.browser.player import Player


def open_live(lab, page, address=""):
    lab.visit(page, address, run=False)
    player = Player(page)
    expect(player.table).to_have_attribute("data-live", "")
    return player


def begin_as_a_newcomer(lab, page, address=""):
    """See a live table with nothing in its way, and finish the first lesson."""
    player = open_live(lab, page, address)
    expect(player.table).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#filebrowser")).to_be_hidden()
    player.finish(kw.lessons()[0])
    assert page.get_by_text("Jupyter news").count() == 0
    return player
