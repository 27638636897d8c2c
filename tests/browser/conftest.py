import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, chromium, jupyterlab
from tests.browser.player import Player
from tests.helpers import ROOT

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as started:
        for folder in ("tutorials", "notebooks"):
            shutil.copytree(ROOT / folder, started.root / folder)
        yield started


@pytest.fixture
def page(browser, lab):
    with browser.new_context(viewport=LAPTOP) as context:
        opened, errors = context.new_page(), []
        # Our bundle runs from a blob: address, which tells its errors from the host's.
        opened.on(
            "pageerror", lambda error: "blob:" in (error.stack or "") and errors.append(error)
        )
        yield opened
    lab.stop_kernels()
    shutil.rmtree(lab.root.with_name("progress-record"), ignore_errors=True)
    assert errors == []


@pytest.fixture
def show(lab, page):
    """Runs code that makes ``table``, and gives a player at it."""

    def show(code, *more_cells):
        lab.run(page, f"import kings_widgets as kw\n{code}\ntable", *more_cells)
        return Player(page)

    return show
