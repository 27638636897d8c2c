"""Installs, other hosts, accessibility and the whole course. `make slow` runs them."""

from tests.browser.conftest import browser, lab, page, show

__all__ = ["browser", "lab", "page", "show"]
