"""The King's Way coach's figures: ``python -m benchmarks.way [PART[=SIZE] ...]``.

Deals are numbered from 1; the weights were fitted on deals from 10^9. Times are processor time.
"""

import argparse
import math
import random
import resource
import statistics
import sys
import time
from collections.abc import Callable, Sequence

from benchmarks.way_reference import can_be_won, small_position, wins
from kings_widgets.coach import way
from kings_widgets.core.moves import Move
from kings_widgets.games.way.baseline import tallest_column
from kings_widgets.games.way.coach.openings import openings
from kings_widgets.games.way.coach.retrace import Retrace
from kings_widgets.games.way.coach.sampling import Layout, wins_after
from kings_widgets.games.way.position import KingsWay
from kings_widgets.games.way.view import WayView

BANDS = 5
BATCHES = 8
MIXES = [{}, {"face_up": 4}, {"redeal": "newest-first"}, "pysol"]


def share(values: Sequence[float]) -> str:
    """A mean in points, with its 95% interval."""
    spread = statistics.stdev(values) if len(values) > 1 else math.inf
    return f"{100 * statistics.fmean(values):.1f} ± {196 * spread / len(values) ** 0.5:.1f}"


def timing(seconds: Sequence[float]) -> str:
    ms = sorted(1000 * second for second in seconds)
    median, p99 = ms[len(ms) // 2], ms[len(ms) * 99 // 100]
    return f"median {median:.2f} ms, p99 {p99:.2f} ms, slowest {ms[-1]:.0f} ms"


def played(number: int, bot: Callable[[WayView], Move], rules: object = None) -> list[KingsWay]:
    positions = [KingsWay.deal(number, rules)]
    while not (view := positions[-1].view()).is_over:
        positions.append(positions[-1].play(bot(view)))
    return positions


def solver(deals: int) -> None:
    seconds, winnable, replayed = [], [], 0
    for number in range(1, deals + 1):
        game, start = KingsWay.deal(number), time.process_time()
        solution = way.solve(game)
        seconds.append(time.process_time() - start)
        winnable.append(solution.winnable)
        replayed += solution.winnable and wins(game, solution.moves)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"  winnable: {share(winnable)}%; {replayed} of {sum(winnable)} lines replay")
    print(f"  {timing(seconds)}; the process peaked at {megabytes:.0f} MB")


def exactness(positions: int) -> None:
    agreed = winnable = 0
    for seed in range(10**6, 10**6 + positions):
        game = small_position(seed, MIXES[seed % len(MIXES)])
        truth, solution = can_be_won(game), way.solve(game)
        # The beam settles nearly all small positions, so the exact search is also run alone.
        route = Retrace(game, openings(game)).run()
        verdicts = {
            solution.winnable,
            wins(game, solution.moves),
            route is not None,
            wins(game, route.moves() if route else []),
        }
        agreed += verdicts == {truth}
        winnable += truth
    print(f"  {agreed} agree with exhaustive search; {winnable} can be won")


def strength(deals: int) -> None:
    seconds = []

    def first_hint(view: WayView) -> Move:
        start = time.process_time()
        move = way.hints(view, "expert")[0].move
        seconds.append(time.process_time() - start)
        return move

    bots: dict[str, Callable[[WayView], Move]] = {
        "beginner": lambda view: way.choose(view, "beginner", 0),
        "casual": lambda view: way.choose(view, "casual", 0),
        "tallest": tallest_column,
        "expert": first_hint,
    }
    won = {}
    for name, bot in bots.items():
        won[name] = [played(number, bot)[-1].winner == 0 for number in range(1, deals + 1)]
        print(f"  {name}: wins {share(won[name])}%")
    for better, worse in (("casual", "beginner"), ("expert", "casual"), ("expert", "tallest")):
        gaps = [one - other for one, other in zip(won[better], won[worse], strict=True)]
        print(f"  {better} over {worse}: {share(gaps)} points")
    print(f"  expert hints: {timing(seconds)}")


def editions(deals: int) -> None:
    """The first hint at each level, with one card up and with four, on the same deals."""
    for level in ("beginner", "expert"):

        def first_hint(view: WayView, level: str = level) -> Move:
            moves = view.legal_moves()
            return way.hints(view, level)[0].move if len(moves) > 1 else moves[0]

        one, four = (
            [played(n, first_hint, {"face_up": up})[-1].winner == 0 for n in range(1, deals + 1)]
            for up in (1, 4)
        )
        lead = share([a - b for a, b in zip(four, one, strict=True)])
        print(f"  {level}: one up {share(one)}%, four up {share(four)}%, lead {lead}", flush=True)


def calibration(deals: int) -> None:
    """One position from each deal, so that the outcomes are independent."""
    bands: list[list[tuple[float, bool]]] = [[] for _ in range(BANDS)]
    seconds = []
    for number in range(1, deals + 1):
        chance = random.Random(-number)
        positions = played(number, tallest_column)[:-1]
        # Late positions more often, since few early ones are likely to win.
        game = positions[int(len(positions) * chance.random() ** 0.5)]
        view, move = game.view(), chance.choice(game.legal_moves())
        start = time.process_time()
        outcomes = [won for batch in range(BATCHES) for won in way.playouts(view, [move], batch)[0]]
        seconds.append((time.process_time() - start) / BATCHES)
        estimate = statistics.fmean(outcomes)
        band = bands[min(int(estimate * BANDS), BANDS - 1)]
        band.append((estimate, wins_after(Layout.of(game), move)))
    for index, band in enumerate(bands):
        if band:
            estimates, results = zip(*band, strict=True)
            print(
                f"  {100 * index // BANDS} to {100 * (index + 1) // BANDS}%: {len(band)} positions,"
                f" estimated {100 * statistics.fmean(estimates):.1f}%, won {share(results)}%"
            )
    print(f"  one batch for one move: {timing(seconds)}")


PARTS = {
    "solver": (solver, 2000),
    "exactness": (exactness, 3000),
    "strength": (strength, 6000),
    "editions": (editions, 1000),
    "calibration": (calibration, 6000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART[=SIZE]", help=", ".join(PARTS))
    asked = [part.partition("=")[::2] for part in parser.parse_args().parts or PARTS]
    for name, size in asked:
        if name not in PARTS or (size and not (size.isdecimal() and int(size))):
            parser.error(f"Name parts from {', '.join(PARTS)}, such as solver or solver=100.")
    for name, size in asked:
        part, usual = PARTS[name]
        print(f"{name}, {int(size or usual):,}", flush=True)
        part(int(size or usual))


if __name__ == "__main__":
    main()
