"""Starts a real JupyterLab and drives it. The browser tests and the benchmarks share this."""

import itertools
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

LAPTOP = {"width": 1366, "height": 768}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
KERNEL_IS_IDLE = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_served(url, process, log):
    for _ in range(600):
        if process.poll() is not None:
            break
        try:
            urllib.request.urlopen(url, timeout=5).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


class Lab:
    def __init__(self, url, token, root):
        self.url, self.token, self.root = url, token, root
        self._numbers = itertools.count()

    def open(self, page, path, run=True):
        workspace = f"w{next(self._numbers)}"
        page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{path}?token={self.token}")
        page.wait_for_function(KERNEL_IS_IDLE, timeout=90_000)
        if run:
            command(page, "notebook:run-all-cells")

    def stop_kernels(self):
        def call(path, method):
            request = urllib.request.Request(
                f"{self.url}/api/{path}?token={self.token}", method=method
            )
            with urllib.request.urlopen(request) as response:
                return response.read()

        for session in json.loads(call("sessions", "GET")):
            call(f"sessions/{session['id']}", "DELETE")

    def run(self, page, *cells):
        """Open a new notebook with these cells, and run it."""
        name = f"test{next(self._numbers)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.root / name)
        self.open(page, name)


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def in_kernel(page, code):
    """Run code in the open notebook's kernel, and give what it printed."""
    return page.evaluate(
        """async (code) => {
            const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const future = kernel.requestExecute({ code });
            let printed = "";
            future.onIOPub = ({ content }) => { printed += content.text ?? content.evalue ?? ""; };
            await future.done;
            return printed.trim();
        }""",
        code,
    )


@contextmanager
def jupyterlab(folder: Path, python=sys.executable):
    """Serves ``folder / "files"``, and keeps all settings and state inside ``folder``."""
    root, port, token = folder / "files", free_port(), secrets.token_hex(8)
    root.mkdir(exist_ok=True)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(folder / name.lower()) for name in private}
    environment["KINGS_WIDGETS_PROGRESS"] = str(folder / "progress.json")
    settings = folder / "jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    arguments = [
        *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={root}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(arguments, env=environment, stdout=output, stderr=output)
    try:
        url = f"http://127.0.0.1:{port}"
        wait_until_served(f"{url}/api", process, log)
        yield Lab(url, token, root)
    finally:
        process.terminate()
        process.wait(30)
