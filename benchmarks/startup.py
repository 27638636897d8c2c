"""How long the first table takes, beside a bare anywidget, and the kernel's memory.

Run from the project's root: python -m benchmarks.startup
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from tests.browser.lab import LAPTOP, chromium, in_kernel, jupyterlab

IMPORTS, OPENINGS = 30, 7
BARE = """import anywidget
class Bare(anywidget.AnyWidget):
    _esm = '''
    export default { render({ el }) { el.innerHTML = '<p class="bare">Hello</p>' } }'''
Bare()"""
LESSON = "import kings_widgets as kw\nkw.lesson('welcome')"
WHOLE_COURSE = """import kings_widgets as kw
tables = [kw.lesson(lesson.name) for lesson in kw.lessons()] + [kw.Trainer(), kw.Practice()]
tables += [kw.Table(game.deal(7), level="expert") for game in (kw.KingsCorner, kw.KingsWay)]
for table in tables[:-4]:
    for step in reversed(range(len(table.lesson.steps))):
        table.go_to(step)
for table in tables[-2:]:
    table.play("draw")
    table.hint()
display(*tables)"""
RUN_ALL_UNTIL_PAINTED = """(selector) => new Promise((resolve) => {
    const start = performance.now();
    const look = () => {
        if (!document.querySelector(selector)) return requestAnimationFrame(look);
        setTimeout(() => resolve((performance.now() - start) / 1000));
    };
    window.jupyterapp.commands.execute("notebook:run-all-cells");
    look();
})"""


def compare(label: str, bare: list[float], ours: list[float]) -> None:
    floor, took = median(bare), median(ours)
    print(f"{label}: {1000 * took:.0f} ms, bare {1000 * floor:.0f} ms, ratio {took / floor:.2f}")


def in_turn(measure: Callable[[int], Any], times: int) -> tuple[list[Any], list[Any]]:
    """Side 0 is the bare widget. The first pair only warms the caches."""
    pairs = [(measure(0), measure(1)) for _ in range(times + 1)][1:]
    return [bare for bare, _ in pairs], [ours for _, ours in pairs]


def time_imports() -> None:
    # Our names load on first use, so a plain import would prove nothing.
    statements = ["import anywidget", "from kings_widgets import lesson"]

    def measure(side: int) -> float:
        code = f"import time; t = time.perf_counter(); {statements[side]}"
        command = [sys.executable, "-c", f"{code}; print(time.perf_counter() - t)"]
        return float(subprocess.check_output(command))

    compare("Import", *in_turn(measure, IMPORTS))


def time_first_table(lab: Any, browser: Any) -> None:
    def measure(side: int) -> tuple[float, float]:
        with browser.new_context(viewport=LAPTOP) as context:
            page, start = context.new_page(), time.perf_counter()
            lab.open(page, lab.write([BARE, LESSON][side]), run=False)
            opening = time.perf_counter() - start
            page.wait_for_timeout(1500)  # A learner reads the heading. This is not counted.
            running = page.evaluate(RUN_ALL_UNTIL_PAINTED, [".bare", ".kw-card"][side])
        lab.stop_kernels()
        return opening + running, running

    bare, ours = in_turn(measure, OPENINGS)
    for index, label in enumerate(["From the link to the first table", "From Run All"]):
        compare(label, [each[index] for each in bare], [each[index] for each in ours])


def weigh_kernels(lab: Any, browser: Any) -> None:
    for label, code, last in [
        ("bare", BARE, ".bare"),
        ("whole course", WHOLE_COURSE, ".kw-table >> nth=20"),
    ]:
        with browser.new_context(viewport=LAPTOP) as context:
            page = context.new_page()
            lab.run(page, code)
            page.wait_for_selector(last, state="attached")
            used = in_kernel(page, "import psutil; print(psutil.Process().memory_info().rss)")
            print(f"Kernel's memory, {label}: {int(used) / 1e6:.0f} MB")
        lab.stop_kernels()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # An installed package is compiled, and a checkout may not be.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "compiled"))
        time_imports()
        with jupyterlab(Path(folder)) as lab, chromium() as browser:
            weigh_kernels(lab, browser)
            time_first_table(lab, browser)


if __name__ == "__main__":
    main()
