"""How quickly the table answers in real JupyterLab, beside a bare anywidget in the same page.

Run from the project's root: python -m benchmarks.table
"""

import random
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from kings_widgets.table.page import ART, Page
from tests.browser.lab import LAPTOP, chromium, in_kernel, jupyterlab

DEALS = range(1, 49)
NOTEBOOK = '''
import anywidget, traitlets
import kings_widgets as kw
from kings_widgets.table.history import History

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
    """Leave the table just before a draw, this many moves into the game or a few more."""
    history = History(game)
    while len(history.moves) < moves or "draw" not in game.legal_moves() or game.turn:
        legal = game.legal_moves()
        history.push("pass" if "pass" in legal else legal[0])
        game = history.position
    with table._changing():
        table._begin(history)
        table._tell(None)

echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
table = kw.Table(kw.KingsCorner.deal(7))
display(echo, table)
'''
# Two clocks: until the page is updated and laid out, and until the browser has painted it.
TIME_A_CLICK = """async ([button, watched]) => {
    await new Promise((resolve) => setTimeout(resolve, 500 + 17 * Math.random()));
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
# Everyone in Kings in the Corner draws and passes, which leaves the largest hand there can be.
SITUATIONS = {
    "Kings in the Corner, first move": ("KingsCorner", 0),
    "Kings in the Corner, move 65": ("KingsCorner", 64),
    "King's Way, first move": ("KingsWay", 0),
    "King's Way, move 61 or so": ("KingsWay", 60),
}


def time_moves(page: Any) -> None:
    """Every click, the echo's too, comes the same time after a new deal, and in shuffled order."""
    table, echo = ['[data-place="stock"]', ".kw-table"], ["#echo", "#echo"]
    trials = [(name, table, *situation) for name, situation in SITUATIONS.items()]
    trials += [("Echo", echo, "KingsCorner", 0), ("Echo", echo, "KingsWay", 60)]
    times: dict[str, list[Any]] = {name: [] for name, *_ in trials}
    for deal in DEALS:
        for name, target, game, moves in random.Random(deal).sample(trials, len(trials)):
            if problem := in_kernel(page, f"lay(kw.{game}.deal({deal}), {moves})"):
                raise RuntimeError(problem)
            times[name].append(page.evaluate(TIME_A_CLICK, target))
    for index, clock in enumerate(["Laid out", "Painted"]):
        print(clock)
        floor = median(time[index] for time in times["Echo"])
        for name, clicks in times.items():
            took = median(time[index] for time in clicks)
            print(f"  {name}: {took:.1f} ms over {len(clicks)} clicks, ratio {took / floor:.2f}")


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
