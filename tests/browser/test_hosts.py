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


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_dead_kernel_is_reported(show, page, ending):
    player = show(WAY)
    expect(player.table).to_have_attribute("data-live", "")
    page.evaluate(f"window.jupyterapp.shell.currentWidget.sessionContext.{ending}()")
    expect(player.notice).to_contain_text("Python has stopped or restarted")
    expect(player.table).not_to_have_attribute("data-live", "")
    player.place("stock").click()
    expect(player.notice).to_contain_text("not answering")
    expect(player.notice).to_contain_text("Run All Cells")
    expect(player.table).not_to_have_attribute("data-live", "")


def test_a_table_is_live_only_once_python_has_answered(show, page):
    player = show(f"{WAY}; hear = table._session.receive; table._session.receive = lambda *_: None")
    page.wait_for_timeout(500)
    assert player.table.get_attribute("data-live") is None
    player.place("stock").click()
    expect(player.notice).to_contain_text("not answering")
    in_kernel(page, "table._session.receive = hear")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.table).to_have_attribute("data-live", "")
    expect(player.notice).to_be_empty()


# Stands in for a slow machine: the widget's module takes this long to load.
SLOW_MODULE = """const pause = "await new Promise((resolve) => setTimeout(resolve, %d));";
window.Blob = new Proxy(Blob, {
    construct(Plain, [parts, options]) {
        const isOurs = String(parts?.[0]).includes("kw-table");
        window.wasSlowed ||= isOurs;
        return new Plain(isOurs ? [pause, ...parts] : parts, options);
    },
});"""


def test_a_widget_that_takes_over_two_seconds_to_start_still_plays(show, page):
    page.add_init_script(SLOW_MODULE % 2500)
    player = show(WAY)
    assert page.evaluate("window.wasSlowed")
    expect(player.table).to_have_attribute("data-live", "")
    player.move("draw")
    expect(player.place("waste").locator("[data-card]")).to_have_count(1)


@pytest.mark.parametrize("delay", [0, 1500, 2500])
def test_a_browser_too_old_for_anywidget_still_plays(show, page, delay):
    page.add_init_script(f"delete AbortSignal.any; {SLOW_MODULE % delay}")
    player = show(WAY)
    player.move("draw")
    expect(player.place("waste").locator("[data-card]")).to_have_count(1)
    assert player.table.bounding_box()["width"] > 900
    expect(page.locator(".jp-OutputArea")).not_to_contain_text("error")
    in_kernel(page, "table.close()")
    expect(player.table).to_have_count(0)


def test_the_saving_keys_reach_the_notebook_and_no_others_do(lab, show, page):
    player = show(WAY)
    path = lab.root / page.evaluate("window.jupyterapp.shell.currentWidget.context.path")
    player.move("draw")
    assert "image/svg+xml" not in path.read_text("utf-8")
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function("!window.jupyterapp.shell.currentWidget.context.model.dirty")
    assert "image/svg+xml" in path.read_text("utf-8")
    for key in "xdd":  # To the notebook: cut the cell, and delete it.
        page.keyboard.press(key)
    expect(player.place("waste").locator("[data-card]")).not_to_have_count(1)


def test_a_click_anywhere_on_the_table_keeps_the_keys_from_the_notebook(show, page):
    player = show(f"{WAY}; table.play('draw')", "kw.Course()", "kw.lesson('welcome')")
    player.press("Settings")
    expect(page.locator(".kw-table")).to_have_count(3)
    # Safari would pass the focus of these on to the cell.
    expect(page.locator(".kw-table :is(button, input, select, a):not([tabindex])")).to_have_count(0)
    for bare in (player.status, player.table.locator("h2")):
        bare.click()
        for _ in range(2):
            player.answered(lambda: page.keyboard.press("d"))
    assert in_kernel(page, "print(len(table.moves))") == "5"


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


def test_two_quick_clicks_on_undo_take_back_two_moves(show, page):
    player = show(f"{WAY}; table.play('draw'); table.play('draw')")
    undo = player.table.get_by_role("button", name="Undo")
    undo.evaluate("undo => { undo.click(); undo.click() }")  # The second beats the first's answer.
    expect(player.place("waste").locator("[data-card]")).to_have_count(0)
    assert in_kernel(page, "print(table.moves)") == "[]"


def test_a_busy_kernel_is_reported_and_the_old_click_is_dropped(show, page):
    player = show(WAY)
    page.evaluate(
        """(code) => new Promise((resolve) => {
            const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
            kernel.requestExecute({ code }).onIOPub = ({ content }) => content.text && resolve();
        })""",
        # Some hosts take clicks on another thread while a cell runs. The lock stops those too.
        "import time\nwith table._lock:\n"
        "    print('busy', flush=True); time.sleep(5); table.new_deal(8)",
    )
    player.place("stock").click()
    expect(player.notice).to_contain_text("If a cell is still running, wait for it")
    expect(player.notice).to_contain_text("earlier position, so it was ignored")
    assert in_kernel(page, "print(table.game.deal_number, table.moves)") == "8 []"
    player.move("draw")
    assert in_kernel(page, "print(table.moves)") == "['draw']"


def test_created_moved_and_displayed_in_one_cell(show):
    player = show(f"{EXAMPLE}; table.play('N>E'); display(table); table.play('4D>N')")
    for view in (player, Player(player.page, 1)):
        expect(view.place("N").locator("[data-card]")).to_have_attribute("data-card", "4D")
        assert view.cards_in("E") == ["10C", "9H", "8S"]


def test_a_view_made_after_some_clicks_shows_their_result(show, page):
    player = show(f"import ipywidgets\n{EXAMPLE}\ndisplay(box := ipywidgets.VBox())")
    player.move("N>E")
    in_kernel(page, "box.children = [table]")
    expect(page.locator(".kw-table")).to_have_count(2)
    assert Player(page, 0).cards_in("E") == ["10C", "9H", "8S"]


def test_a_broken_observer_and_a_broken_bot_are_shown(show, page):
    player = show(
        "table = kw.Table(kw.KingsCorner.deal(7), lambda view: {}['oops'])\n"
        "table.observe(lambda change: len(table.moves) == 1 and 1 / 0, 'game')"
    )
    player.move("draw")
    expect(player.notice).to_contain_text("ZeroDivisionError")
    player.move("pass")
    expect(player.notice).to_contain_text("KeyError")
    player.press("Undo")
    assert in_kernel(page, "print(table.game == kw.KingsCorner.deal(7).play('draw'))") == "True"


@pytest.mark.parametrize("windowing", ["full", "contentVisibility"])
def test_scrolled_away_resized_and_zoomed_drops_still_land(show, page, windowing):
    player = show(EXAMPLE, *["print('line\\n' * 8)"] * 40)
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(
        """async (windowingMode) => {
            const notebook = window.jupyterapp.shell.currentWidget.content;
            notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode };
            await notebook.scrollToItem(40);
        }""",
        windowing,
    )
    expect(player.table).not_to_be_in_viewport()
    in_kernel(page, "table.play('N>E')")
    page.set_viewport_size({"width": 900, "height": 1200})
    page.evaluate("window.jupyterapp.shell.currentWidget.content.scrollToItem(0)")
    expect(player.table).to_have_attribute("data-stacked", "")
    assert player.cards_in("E") == ["10C", "9H", "8S"]
    player.table.evaluate("table => table.parentElement.style.zoom = 0.8")
    player.card("4D").hover()
    player.answered(lambda: player.drag(player.card("4D"), player.place("N")))
    assert player.cards_in("N") == ["4D"]


def test_no_style_of_ours_reaches_another_output(show, page):
    html = "<h2>a</h2><p>b <a href=x>c</a><button>d</button><select></select><input><pre>e</pre>"
    show(WAY, f"from IPython.display import HTML\nHTML({html!r})")
    expect(page.locator(".jp-RenderedHTML button")).to_be_visible()
    strays = page.evaluate(
        """() => {
            const isOurs = (sheet) => sheet.ownerNode?.textContent.includes(".kw-table");
            const all = (rules) => [...rules].flatMap((r) => [r, ...all(r.cssRules ?? [])]);
            const rules = [...document.styleSheets].filter(isOurs).flatMap((s) => all(s.cssRules));
            const selectors = rules.flatMap((rule) => rule.selectorText ?? []);
            if (selectors.length < 50) throw Error("Our style sheet was not found");
            const reached = (selector) => [...document.querySelectorAll(selector)];
            return selectors.filter((s) => reached(s).some((each) => !each.closest(".kw-host")));
        }"""
    )
    assert strays == []
