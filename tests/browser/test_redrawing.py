"""The page edits what it has drawn. However it got there, it must show what a new view would."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.lab import command, in_kernel
from tests.browser.player import Player

# Without what belongs to one view alone: where its focus is, and what it last announced.
OUTLINE = """(table) => {
    const outline = (node) => node instanceof Text ? node.data : [
        node.nodeName,
        node.getAttributeNames()
            .filter((name) => !["style", "tabindex"].includes(name))
            .map((name) => `${name}=${node.getAttribute(name)}`)
            .sort(),
        [...node.style].map((name) => `${name}:${node.style.getPropertyValue(name)}`).sort(),
        [...node.childNodes].map(outline),
    ];
    return outline(table.querySelector(".kw-main"));
}"""


@pytest.mark.parametrize("game", ["KingsCorner.deal(3, players=3)", "KingsWay.deal(3)"])
def test_a_view_that_followed_the_game_matches_a_new_one(show, page, game):
    player, dice = show(f"table = kw.Table(kw.{game})", "table"), random.Random(1)
    for turn in range(24):
        player.await_turn()
        player.move(dice.choice(in_kernel(page, "print(*table.game.legal_moves())").split()))
        if turn % 6 == 4:
            player.await_turn()
            player.press("Undo")
    player.await_turn()
    page.evaluate("window.jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    command(page, "notebook:clear-cell-output")
    expect(page.locator(".kw-table")).to_have_count(1)
    command(page, "notebook:run-cell")
    fresh = Player(page, 1).table
    expect(fresh.locator(".kw-felt")).to_have_attribute(
        "style", player.table.locator(".kw-felt").get_attribute("style")
    )
    assert player.table.evaluate(OUTLINE) == fresh.evaluate(OUTLINE)
