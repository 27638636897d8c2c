"""The ways that notebook hosts are known to break widgets."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import KERNEL_IS_IDLE, command, in_kernel
from tests.browser.player import Player
from tests.browser.test_play import EXAMPLE

WAY = "table = kw.Table(kw.KingsWay.deal(7))"


def test_two_views_of_one_table(show, page):
    first = show(WAY, "table")
    second = Player(page, 1)
    first.move("draw")
    expect(second.place("waste").locator("[data-card]")).to_have_count(1)
    page.evaluate("window.jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    command(page, "notebook:clear-cell-output")
    first.move("draw")
    assert in_kernel(page, "print(table.moves)") == "['draw', 'draw']"


def test_ten_tables_are_independent_and_add_no_ids(show, page):
    player = show(
        "tables = [kw.Table(kw.KingsWay.deal(7)) for _ in range(10)]\n"
        "table = tables[-1]\ndisplay(*tables[:-1])"
    )
    expect(page.locator(".kw-table")).to_have_count(10)
    player.move("draw")
    assert in_kernel(page, "print([len(t.moves) for t in tables])") == str([1] + [0] * 9)
    expect(page.locator(".kw-host [id]")).to_have_count(0)


def test_a_reloaded_page_shows_the_same_position(show, page):
    player = show(EXAMPLE)
    player.move("N>E")
    command(page, "docmanager:save")
    page.reload()
    page.wait_for_function(KERNEL_IS_IDLE)
    player = Player(page)
    assert player.cards_in("E") == ["10C", "9H", "8S"]
    player.move("4D>N")


def test_a_dead_kernel_is_reported(show, page):
    player = show(WAY)
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    player.place("stock").click()
    expect(player.notice).to_contain_text("Run All Cells")


def test_a_double_click_and_a_burst_of_clicks_each_make_one_move(show, page):
    player = show(WAY)
    player.answered(lambda: player.place("stock").dblclick(delay=40))
    assert in_kernel(page, "print(len(table.moves))") == "1"
    burst = "stock => { for (let i = 0; i < 5; i++) stock.click() }"
    player.answered(lambda: player.place("stock").evaluate(burst))
    assert in_kernel(page, "print(len(table.moves))") == "2"


def test_a_double_click_sends_a_card_to_its_only_place(show):
    player = show(EXAMPLE)
    player.answered(player.card("9H").dblclick)
    assert player.cards_in("E") == ["10C", "9H", "8S"]


def test_a_cancelled_drag_returns_and_shift_selects_no_cell(show, page):
    player = show(EXAMPLE, "1")
    page.emulate_media(reduced_motion="reduce")
    player.card("9H").hover()
    home = player.card("9H").bounding_box()
    page.keyboard.down("Shift")
    player.drag(player.card("9H"), player.place("E"), drop=False)
    page.keyboard.up("Shift")
    page.keyboard.press("Escape")
    page.mouse.up()
    assert player.card("9H").bounding_box() == pytest.approx(home, abs=1)
    expect(page.locator(".jp-mod-multiSelected")).to_have_count(0)
    assert in_kernel(page, "print(table.moves)") == "[]"


def test_a_phone_gets_the_narrow_layout_and_plays_by_touch(lab, browser):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        lab.run(page, f"import kings_widgets as kw\n{EXAMPLE}\ntable")
        player = Player(page)
        page.evaluate("window.jupyterapp.shell.collapseLeft()")
        expect(player.table.locator(".kw-layer").first).to_have_attribute("viewBox", "0 0 420 514")
        player.card("9H").tap()
        player.answered(player.place("E").tap)
        assert player.cards_in("E") == ["10C", "9H", "8S"]
        assert player.table.evaluate("table => table.scrollWidth <= table.clientWidth")
