"""Installs, other hosts, accessibility and the whole course. `make slow` runs them."""

from tests.browser.conftest import browser, lab, page, show
from tests.slow.sites import host, root, tab, www

__all__ = ["browser", "host", "lab", "page", "root", "show", "tab", "www"]
