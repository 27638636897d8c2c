"""How quickly the table answers in real JupyterLab, beside a bare anywidget in the same page.

Run from the project's root: python -m benchmarks.table
"""

import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from kings_widgets.table.page import ART, Page
from tests.browser.lab import LAPTOP, chromium, in_kernel, jupyterlab

ROUNDS, CLICKS = 4, 6
NOTEBOOK = '''
import anywidget, traitlets
import kings_widgets as kw

class Echo(anywidget.AnyWidget):
    _esm = """
    export default { render({ model, el }) {
        el.innerHTML = '<button id="echo" data-serial="0">0</button>';
        const button = el.firstChild;
        button.onclick = () => model.send({});
        model.on("change:count", () => {
            button.textContent = button.dataset.serial = model.get("count");
        });
    } }"""
    count = traitlets.Int().tag(sync=True)

def lay(game, moves):
    """Leave the table just before a draw, at least this many moves into the game."""
    table.game = game
    while len(table.moves) < moves or "draw" not in table.game.legal_moves():
        legal = table.game.legal_moves()
        table.play("pass" if "pass" in legal else legal[0])
    print(len(table.moves))

echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
table = kw.Table(kw.KingsCorner.deal(7))
display(echo, table)
'''
# Two clocks: until the page is updated and laid out, and until the browser has painted it.
TIME_A_CLICK = """async ([button, watched]) => {
    await new Promise((resolve) => setTimeout(resolve, 320 + 17 * Math.random()));
    const node = document.querySelector(watched), start = performance.now();
    return new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            node.getBoundingClientRect();
            const laidOut = performance.now() - start, afterPaint = new MessageChannel();
            afterPaint.port1.onmessage = () => resolve([laidOut, performance.now() - start]);
            requestAnimationFrame(() => afterPaint.port2.postMessage(0));
        });
        observer.observe(node, { attributeFilter: ["data-serial"] });
        document.querySelector(button).click();
    });
}"""
TIME_A_PICK = """() => {
    const start = performance.now();
    document.querySelector('[data-card="5H"]').click();
    if (!document.querySelector('[data-place="W"][data-legal]')) throw Error("Not highlighted");
    return performance.now() - start;
}"""
SITUATIONS = {
    "Kings in the Corner, first move": "kw.KingsCorner.deal(7), 0",
    "Kings in the Corner, late": "kw.KingsCorner.deal(7), 85",
    "King's Way, first move": "kw.KingsWay.deal(7), 0",
    "King's Way, late": "kw.KingsWay.deal(7), 80",
}


def time_moves(page: Any) -> None:
    times: dict[str, tuple[list[Any], list[Any]]] = {name: ([], []) for name in SITUATIONS}
    lengths = {}
    for _ in range(ROUNDS):
        for name, (ours, bare) in times.items():
            lengths[name] = int(in_kernel(page, f"lay({SITUATIONS[name]})")) + 1
            for _ in range(CLICKS):
                ours.append(page.evaluate(TIME_A_CLICK, ['[data-place="stock"]', ".kw-table"]))
                page.evaluate(TIME_A_CLICK, ['[data-command="undo"]', ".kw-table"])
                bare.append(page.evaluate(TIME_A_CLICK, ["#echo", "#echo"]))
    for name, (ours, bare) in times.items():
        print(f"{name} (move {lengths[name]}), medians of {len(ours)} clicks")
        for index, clock in enumerate(["laid out", "painted"]):
            table, echo = (median(time[index] for time in side) for side in (ours, bare))
            print(f"  {clock}: {table:.1f} ms, echo {echo:.1f} ms, ratio {table / echo:.2f}")


def time_highlighting(page: Any, sent: list[object]) -> None:
    in_kernel(page, "table.game = kw.KingsCorner.setup(['5H 2S', '3C'], {'W': '6S'}, 'QD')")
    page.wait_for_timeout(1000)
    sent.clear()
    took = page.evaluate(TIME_A_PICK)
    page.wait_for_timeout(500)
    print(f"Highlighting: {took:.1f} ms, {len(sent)} messages to the kernel")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(Path(folder)) as lab,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=LAPTOP)
        sent: list[object] = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
        lab.run(page, NOTEBOOK)
        page.wait_for_selector(".kw-table")
        time_moves(page)
        time_highlighting(page, sent)
    print(
        f"Bundle, styles and card art: {len((Page._esm + Page._css + ART).encode()) / 1000:.1f} kB"
    )


if __name__ == "__main__":
    main()
