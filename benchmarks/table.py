"""How quickly the table answers in real JupyterLab, beside a bare anywidget in the same page.

Run from the project's root: python -m benchmarks.table
"""

import random
import tempfile
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from kings_widgets.table.page import ART, Page
from tests.browser.lab import LAPTOP, chromium, in_kernel, jupyterlab

DEALS = range(1, 101)
ECHO = '''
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

echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
'''
# Each notebook's lay() sets a position up, and gives the move to make there.
FREE_PLAY = '''
def lay(game, moves, plays=False):
    """Just before a draw or a play, this many moves into the game or a few more."""
    history = History(game)
    while True:
        legal = game.legal_moves()
        fitting = [move for move in legal if (move.target if plays else move == "draw")]
        if len(history.moves) >= moves and fitting and not game.turn:
            break
        history.push("pass" if "pass" in legal else legal[0])
        game = history.position
    with table._changing():
        table._begin(history)
        table._tell(None)
    return fitting[0]

table = kw.Table(kw.KingsCorner.deal(7))
display(echo, table)
'''
LESSON = """
def lay(number):
    table.go_to(number % 10)
    return table.lesson.steps[table.step].solution[0]

table = kw.lesson("corner/rules")
display(echo, table)
"""
# Two clocks: until the page is updated and laid out, and until the browser has painted it.
TIME_A_CLICK = """async ([button, watched, pick]) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (pick) document.querySelector(pick).click();
    await new Promise((resolve) => setTimeout(resolve, 400 + 17 * Math.random()));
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
IN_FREE_PLAY = [
    ("Kings in the Corner, a draw at move 1", "lay(kw.KingsCorner.deal({}), 0)"),
    ("Kings in the Corner, a draw at move 65", "lay(kw.KingsCorner.deal({}), 64)"),
    ("Kings in the Corner, the first play", "lay(kw.KingsCorner.deal({}), 0, plays=True)"),
    ("King's Way, a draw at move 1", "lay(kw.KingsWay.deal({}), 0)"),
    ("King's Way, a draw at move 61 or so", "lay(kw.KingsWay.deal({}), 60)"),
    ("Echo", "lay(kw.KingsCorner.deal({}), 0)"),
    ("Echo", "lay(kw.KingsWay.deal({}), 60)"),
]
IN_A_LESSON = [("A lesson's move", "lay({})"), ("Echo", "lay({})")]


def clicks_for(move: str) -> list[str]:
    """What to click, what to watch, and what to pick up first."""
    source, _, target = move.partition(">")
    pick = f'[data-card="{source}"], [data-place="{source}"]' if target else ""
    return [f'[data-place="{target or "stock"}"]', ".kw-table", pick]


def ratio(ours: list[float], echoes: list[float]) -> str:
    """Of the medians, with a bootstrapped 95% interval."""
    dice = random.Random(0)

    def resampled(times: list[float]) -> float:
        return median(dice.choices(times, k=len(times)))

    low, *_, high = quantiles((resampled(ours) / resampled(echoes) for _ in range(2000)), n=40)
    return f"{median(ours) / median(echoes):.2f} ({low:.2f} to {high:.2f})"


def time_moves(page: Any, trials: list[tuple[str, str]]) -> None:
    """Every click, the echo's too, comes the same time after a new deal, and in shuffled order."""
    page.wait_for_selector(".kw-table")
    times: dict[str, list[Any]] = {name: [] for name, _ in trials}
    for deal in DEALS:
        for name, code in random.Random(deal).sample(trials, len(trials)):
            move = in_kernel(page, f"print({code.format(deal)})")
            if " " in move:
                raise RuntimeError(move)
            clicks = ["#echo", "#echo"] if name == "Echo" else clicks_for(move)
            times[name].append(page.evaluate(TIME_A_CLICK, clicks))
    for index, clock in enumerate(["Laid out", "Painted"]):
        print(clock)
        on_clock = {name: [time[index] for time in pairs] for name, pairs in times.items()}
        for name, took in on_clock.items():
            versus = "" if name == "Echo" else f", ratio {ratio(took, on_clock['Echo'])}"
            print(f"  {name}: {median(took):.1f} ms over {len(took)} clicks{versus}")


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
        lab.run(page, ECHO + FREE_PLAY)
        time_moves(page, IN_FREE_PLAY)
        time_highlighting(page, sent)
        lab.run(page, ECHO + LESSON)
        time_moves(page, IN_A_LESSON)
    print(
        f"Bundle, styles and card art: {len((Page._esm + Page._css + ART).encode()) / 1000:.1f} kB"
    )


if __name__ == "__main__":
    main()
