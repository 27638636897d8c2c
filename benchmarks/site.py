"""The static site's size, and how long a learner waits for its first table.

Run from the project's root: python -m benchmarks.site
"""

import gzip
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from kings_widgets.hosts.site.build import build_site
from tests.browser.lab import LAPTOP, chromium

VISITS = 5
PICTURE = ".jp-OutputArea img:visible"
BROWSERS_OWN = "content-autofill.googleapis.com:443"  # Chromium asks this about any page's fields.


class Host(ThreadingHTTPServer):
    """A plain file server. As the browser's proxy, it also gets every request that a page, a
    worker or a service worker means for another host. It records those and passes none on."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}"
        self.names = {urlsplit(self.url).netloc}
        self.outside: list[str] = []
        self.served: list[Path] = []

    def visitor(self, browser: Any) -> Any:
        """A browser that has never seen the site."""
        proxy = {"server": self.url, "bypass": "<-loopback>"}
        return browser.new_context(viewport=LAPTOP, proxy=proxy)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that closes drops its connections, which is no fault."""


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        address = urlsplit(self.path)
        if address.netloc not in self.server.names:
            if self.path != BROWSERS_OWN:
                self.server.outside.append(self.path)
            self.send_error(403)
            return False
        self.directory, self.path = str(self.server.folder), address.path
        return True

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.server.served.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def hosted(folder: Path) -> Iterator[Host]:
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def run_all(page: Any) -> None:
    """As a learner does, without waiting for Python to start."""
    page.locator(PICTURE).first.wait_for(timeout=60_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Cells", exact=True).click()


def visit(context: Any, url: str) -> tuple[float, float]:
    """Seconds until the stored picture shows, and until the table is live."""
    with context.new_page() as page:
        start = time.perf_counter()
        page.goto(url)
        page.locator(PICTURE).first.wait_for(timeout=60_000)
        pictured = time.perf_counter() - start
        run_all(page)
        page.locator(".kw-table [data-card]").first.wait_for(timeout=180_000)
        return pictured, time.perf_counter() - start


def sizes(paths: list[Path]) -> str:
    plain = sum(path.stat().st_size for path in paths)
    packed = sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)
    return f"{len(paths)} files, {plain / 1e6:.1f} MB ({packed / 1e6:.1f} MB with gzip)"


def spread(seconds: tuple[float, ...]) -> str:
    return f"{median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f})"


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        site, start = Path(temporary), time.perf_counter()
        build_site(site, [], None, lambda _: None)
        print(f"Build: {time.perf_counter() - start:.0f} s")
        print(f"Site: {sizes([path for path in site.rglob('*') if path.is_file()])}")
        first, second = [], []
        with hosted(site) as host, chromium() as browser:
            for _ in range(VISITS):
                with host.visitor(browser) as context:
                    first.append(visit(context, host.url))
                    second.append(visit(context, host.url))
            print(f"Fetched for the start page: {sizes(sorted(set(host.served)))}")
            print(f"Requests to other hosts: {len(host.outside)}")
            print(f"Chromium {browser.version}; the median and the range of {VISITS} visits")
        for name, times in {"First visit": first, "Second visit": second}.items():
            pictured, live = zip(*times, strict=True)
            print(f"{name}: picture {spread(pictured)}, live table {spread(live)}")


if __name__ == "__main__":
    main()
