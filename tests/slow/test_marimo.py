"""marimo, which draws each widget in a shadow root."""

import sys

import pytest
from playwright.sync_api import expect

import kings_widgets as kw
from tests.browser.lab import LAPTOP, block_other_hosts, free_port, private_environment, serving
from tests.browser.player import Player

NOTEBOOK = """# /// script
# [tool.marimo.display]
# theme = "{theme}"
# ///
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import kings_widgets as kw

    kw.lesson("welcome")
    return
"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_lesson_in_marimo(browser, tmp_path, theme):
    (tmp_path / "lesson.py").write_text(NOTEBOOK.format(theme=theme), encoding="utf-8")
    port, lesson = free_port(), kw.lessons()[0]
    url = f"http://127.0.0.1:{port}"
    run = [sys.executable, "-m", "marimo", "run", "lesson.py", "--headless", f"--port={port}"]
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "STATE", "CACHE")}
    environment = private_environment(tmp_path) | homes | {"MARIMO_SKIP_UPDATE_CHECK": "1"}
    with serving(run, url, tmp_path, environment), browser.new_context(viewport=LAPTOP) as context:
        block_other_hosts(context)
        page = context.new_page()
        page.goto(url)
        player = Player(page)
        assert player.table.evaluate("table => table.getRootNode() instanceof ShadowRoot")
        expect(player.table).to_have_attribute("data-live", "")
        paper = {"light": "rgb(250, 247, 239)", "dark": "rgb(31, 38, 34)"}[theme]
        expect(player.table).to_have_css("background-color", paper)

        # Each key works only if the focus has outlived the control that was last used.
        first, *others = lesson.steps
        player.solve(first)
        player.press("Next")
        for step in others:
            expect(player.table.locator("h2")).to_have_text(step.title)
            expect(player.table.locator(":focus")).to_have_count(1)
            player.solve(step)
            player.answered(lambda: page.keyboard.press("n"))
        expect(player.notice).to_contain_text("Lesson complete!")
        page.keyboard.press("Escape")
        expect(player.table.locator(":focus")).to_have_count(0)
