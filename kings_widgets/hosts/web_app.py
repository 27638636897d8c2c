"""``kings play``: the course and free play as plain web pages, served by Voila."""

from __future__ import annotations

import ipaddress
import re
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kings_widgets import shipped
from kings_widgets.hosts import launch
from kings_widgets.hosts.file_store import PATH_VARIABLE

NEEDS_CODE = "needs-code"
"""Marks what is no use with the code hidden: a cell, as its tag, or a cell's rest, as a comment."""

_PAGES = {
    "tutorials": "*.ipynb",
    "notebooks": "play-*.ipynb hint-explorer.ipynb",
    "seeds": "*.md",
}
_HOW_TO_RUN = re.compile(r" ?\*\*[^*]*Run ▸ Run All Cells.*")
_OWN_PROGRESS = f"""import os, tempfile
_visit = tempfile.TemporaryDirectory()
os.environ["{PATH_VARIABLE}"] = os.path.join(_visit.name, "progress.json")"""
_STYLE = """<style>
#rendered_cells { max-width: 1000px; margin: 0 auto; }
.jp-RenderedMarkdown { font-size: 16px; }
.jp-RenderedMarkdown a:link, .jp-RenderedMarkdown a:visited { text-decoration: underline; }
body.jp-Notebook.jp-Notebook { background: var(--jp-layout-color0); }
.jp-Collapser, .anchor-link { display: none; }
@media (max-width: 600px) { body.jp-Notebook, .jp-Notebook .jp-Cell { padding: 1px; } }
</style>
"""
# Voila's page asks another host for icons that we don't use, and offline it would wait for them.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'"
_ABANDONED_SECONDS = 600


def write_pages(folder: Path, is_shared: bool) -> None:
    """On a shared server, each visit has its own progress and nobody sees anyone else's."""
    import nbformat
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    for name, patterns in _PAGES.items():
        (folder / name).mkdir()
        for source in (s for p in patterns.split() for s in shipped.folder(name).glob(p)):
            text = source.read_text(encoding="utf-8")
            if source.suffix == ".md":
                home = f"[Start page](../{launch.START_PAGE})"
                cells = [new_markdown_cell(f"{text}\n{home}")]
            else:
                cells = nbformat.reads(text, as_version=4).cells
            cells = [cell for cell in cells if NEEDS_CODE not in cell.metadata.get("tags", ())]
            for cell in cells:
                if cell.cell_type == "markdown":
                    words = cell.source.partition(f"<!-- {NEEDS_CODE} -->")[0]
                    cell.source = _HOW_TO_RUN.sub("", words).replace(".md)", ".ipynb)")
            page = new_notebook(cells=[*[new_code_cell(_OWN_PROGRESS)] * is_shared, *cells])
            page.metadata.title = cells[0].source.partition("\n")[0].lstrip("# ")
            page.cells[is_shared].source += f"\n{_STYLE}"
            page.metadata.kernelspec = {
                "name": "python3",
                "display_name": "Python 3",
                "language": "python",
            }
            nbformat.write(page, folder / name / f"{source.stem}.ipynb")


def _listening_address(host: str, port: int) -> str:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise ValueError(
            f"Can't listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from None
    return str(address[0])


def serve(host: str, port: int, opens_browser: bool, say: Callable[[str], object]) -> None:
    launch.require("voila", "Voila")
    from tornado.web import RedirectHandler
    from voila.app import Voila

    class Course(Voila):  # type: ignore[misc]
        def init_handlers(self) -> list[Any]:
            start = (
                "/",
                RedirectHandler,
                {"url": f"/voila/render/{launch.START_PAGE}", "permanent": False},
            )
            return [start, *super().init_handlers()]

    is_shared = not ipaddress.ip_address(_listening_address(host, port)).is_loopback
    name = f"[{host}]" if ":" in host else host
    say(f"The course is at http://{name}:{port}/ until you press Ctrl+C.")
    if is_shared:
        say("Anyone who can reach this address can play. Progress lasts for one page's visit.")
    with tempfile.TemporaryDirectory(prefix="kings-play-") as folder:
        write_pages(Path(folder), is_shared)
        Course.launch_instance(
            [
                folder,
                f"--Voila.ip={host}",
                f"--port={port}",
                "--Voila.port_retries=0",
                "--Voila.log_level=ERROR",
                f"--Voila.open_browser={opens_browser}",
                f"--MappingKernelManager.cull_idle_timeout={_ABANDONED_SECONDS}",
            ],
            tornado_settings={"headers": {"Content-Security-Policy": _POLICY}},
        )
