"""The static site's size, and how long a learner waits for its first table.

Run from the project's root: python -m benchmarks.site
"""

import gzip
import tempfile
import threading
import time
from collections import defaultdict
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
BARE, FIRST_VISIT = "Pyodide alone", "First visit"
STOPWATCH = """
window.painted = {};
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
window.afterPaint = afterPaint;
const waiting = { picture: "[data-card], .jp-OutputArea img", live: "[data-live]" };
new MutationObserver(() => {
    for (const [name, selector] of Object.entries(waiting)) {
        if (!document.querySelector(selector)) continue;
        delete waiting[name];
        painted[name] = performance.now();
        afterPaint(() => { painted[name] = performance.now(); });
    }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
OPEN = """(item) => new Promise((done) => {
    const table = document.querySelector(".kw-table"), start = performance.now();
    new MutationObserver(() => afterPaint(() => done(performance.now() - start)))
        .observe(table, { attributeFilter: ["data-serial"] });
    table.querySelector(`[data-value="${item}"]`).click();
})"""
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
        self.is_down = False
        self.is_open = threading.Event()  # Clear it to hold Python's download back.
        self.is_open.set()

    def visitor(self, browser: Any, **options: Any) -> Any:
        """A browser that has never seen the site."""
        proxy = {"server": self.url, "bypass": "<-loopback>"}
        return browser.new_context(proxy=proxy, **{"viewport": LAPTOP} | options)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that closes drops its connections, which is no fault."""


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def guess_type(self, path: Any) -> str:
        """As an older nginx does."""
        is_unknown = str(path).endswith(".mjs")
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        address = urlsplit(self.path)
        if self.server.is_down:
            return False
        if address.path.endswith(".wasm"):
            self.server.is_open.wait()
        if (address.netloc or self.headers["Host"]) not in self.server.names:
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


def write_bare_page(site: Path) -> None:
    """The baseline: a page that only starts Pyodide, as it comes, in a worker."""
    home = next(site.glob("static/pyodide-*")).relative_to(site).as_posix()
    start = f'(await import("./{home}/pyodide.js")).loadPyodide({{indexURL: "./{home}/"}})'
    (site / "bare.js").write_text(f"await {start}; postMessage(0);", encoding="utf-8")
    worker = 'new Worker("bare.js", {type: "module"})'
    script = f'{worker}.onmessage = () => document.body.innerHTML = "<p data-live>Up</p>"'
    (site / "bare.html").write_text(f"<body><script>{script}</script>", encoding="utf-8")


def visit(context: Any, url: str, label: str) -> dict[str, float]:
    """Seconds from asking for the address, by the page's own clock."""
    with context.new_page() as page:
        page.add_init_script(STOPWATCH)
        page.goto(url)
        page.locator("[data-live]").wait_for(timeout=180_000)
        times = page.evaluate("painted")
        if label == FIRST_VISIT:
            page.get_by_text("works offline").wait_for()
            for name, item in {"the map": "map", "another lesson": "way/rules"}.items():
                times[f"then {name}"] = page.evaluate(OPEN, item)
        return {f"{label}: {name}": time / 1000 for name, time in times.items()}


def sizes(paths: list[Path]) -> str:
    plain = sum(path.stat().st_size for path in paths)
    packed = sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)
    return f"{len(paths)} files, {plain / 1e6:.1f} MB ({packed / 1e6:.1f} MB with gzip)"


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        site, start = Path(temporary), time.perf_counter()
        build_site(site, [], None, lambda _: None)
        print(f"Build: {time.perf_counter() - start:.0f} s")
        print(f"Site: {sizes([path for path in site.rglob('*') if path.is_file()])}")
        write_bare_page(site)
        pages = {BARE: "bare.html", FIRST_VISIT: "", "JupyterLite": "lab/index.html"}
        times, fetched = defaultdict(list), {}
        with hosted(site) as host, chromium() as browser:
            for _ in range(VISITS):
                for label, path in pages.items():
                    host.served.clear()
                    with host.visitor(browser) as context:
                        found = visit(context, f"{host.url}/{path}", label)
                        fetched[label] = sorted(set(host.served))
                        if label == FIRST_VISIT:
                            found |= visit(context, f"{host.url}/#corner/rules", "Second visit")
                    for name, seconds in found.items():
                        times[name].append(seconds)
            print(f"Requests to other hosts: {len(host.outside)}")
            print(f"Chromium {browser.version}; the median and the range of {VISITS} visits")
        for label, paths in fetched.items():
            print(f"{label}, fetched: {sizes(paths)}")
        for name, each in times.items():
            ratio = median(each) / median(times[f"{BARE}: live"])
            print(
                f"{name} {median(each):.2f} s ({min(each):.2f} to {max(each):.2f}), "
                f"{ratio:.2f} of Pyodide's start"
            )


if __name__ == "__main__":
    main()
