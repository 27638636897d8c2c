"""Measure the Kings in the Corner coach: ``python -m benchmarks.corner [PART ...] [--scale X]``."""

import argparse
import math
import random
from collections.abc import Callable, Sequence
from itertools import count, islice
from statistics import fmean
from time import process_time

from benchmarks.corner_positions import dealt, made_up, most_shed
from kings_widgets.coach import corner
from kings_widgets.core.moves import Move
from kings_widgets.games.corner.baseline import play_everything
from kings_widgets.games.corner.coach import quick
from kings_widgets.games.corner.coach.bots import casual, expert, hoarder
from kings_widgets.games.corner.coach.endings import sweep
from kings_widgets.games.corner.coach.families import families
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.corner.view import CornerView

FIRST_DEAL = 7_000_000  # The fitting script shuffles its own decks, and uses no numbered deal.
Bot = Callable[[CornerView], Move]


def rate(results: Sequence[bool]) -> str:
    share = fmean(results)
    margin = 1.96 * math.sqrt(share * (1 - share) / len(results))
    return f"{share:.1%} ± {100 * margin:.1f} of {len(results)}"


def timing(seconds: list[float]) -> str:
    ms = sorted(1000 * each for each in seconds)
    return f"mean {fmean(ms):.1f} ms, p99 {ms[len(ms) * 99 // 100]:.1f}, longest {ms[-1]:.1f}"


def match(
    label: str, bot: Bot, opponent: Bot, games: int, players: int = 2, rules: str = "bicycle"
) -> None:
    """The bot takes each seat in rotation, with a new deal for every game."""
    wins: list[bool] = []
    times: dict[bool, list[float]] = {True: [], False: []}
    for number in range(games):
        game = KingsCorner.deal(FIRST_DEAL + number, players, rules)
        seat, spent = number % players, 0.0
        while not game.is_over:
            view, started = game.view(), process_time()
            move = (bot if view.turn == seat else opponent)(view)
            spent += process_time() - started
            game = game.play(move)
            if game.turn != view.turn or game.winner is not None:
                times[view.turn == seat].append(spent)
                spent = 0.0
        wins.append(game.winner == seat)
    turns = f"a turn: {timing(times[True])}; opponent's: {timing(times[False])}"
    print(f"{label}: {rate(wins)}; {turns}", flush=True)


def plans(size: int) -> None:
    real = (game for number in count(FIRST_DEAL) for game in dealt(number))
    checked = list(islice((g for g in real if len(g.hands[g.turn]) <= 10), size))
    checked += [made_up(FIRST_DEAL + n, 2 + n % 5) for n in range(size)]
    wrong = 0
    for start in checked:
        game = start
        for move in corner.plan_turn(start.view()):
            game = game.play(move)
        wrong += len(start.hands[start.turn]) - len(game.hands[start.turn]) != most_shed(start)
    print(f"plan_turn differs from exhaustive search in {wrong} of {len(checked)} positions")
    hoards = (game for number in count(FIRST_DEAL) for game in dealt(number, hoarding=True))
    groups = {
        "those": checked,
        "hoarded hands": list(islice(hoards, size)),
        "25-card hands": [made_up(FIRST_DEAL + n, 25) for n in range(size // 2)],
    }
    for label, games in groups.items():
        seconds = []
        for game in games:
            sweep.cache_clear()
            started = process_time()
            corner.plan_turn(game.view())
            seconds.append(process_time() - started)
        print(f"plan_turn on {len(games)} of {label}: {timing(seconds)}", flush=True)


def strength(size: int) -> None:
    match("expert against play-everything", expert, play_everything, 2 * size)
    match("play-everything against itself", play_everything, play_everything, size)


def hoarding(size: int) -> None:
    match("expert against the hoarder", expert, hoarder, size // 4)
    match("play-everything against the hoarder", play_everything, hoarder, size // 4)


def four(size: int) -> None:
    match("expert against three play-everything", expert, play_everything, size * 3 // 5, 4)
    match("play-everything against three", play_everything, play_everything, size * 3 // 5, 4)


def editions(size: int) -> None:
    for players, games in ((2, size // 2), (6, size * 3 // 5)):
        for rules in ("bicycle", "pagat", "boxed"):
            for name, bot in (("expert", expert), ("play-everything", play_everything)):
                label = f"{rules}, {players} players, {name} against play-everything"
                match(label, bot, play_everything, games, players, rules)


def levels(size: int) -> None:
    match("casual against beginner", casual, play_everything, size // 2)
    match("expert against casual", expert, casual, size // 2)


def ismcts(size: int) -> None:
    from benchmarks.corner_ismcts import Ismcts  # Only this part needs open_spiel.

    match("expert against ISMCTS", expert, Ismcts(simulations=16), size // 8)
    match("play-everything against ISMCTS", play_everything, Ismcts(simulations=16), size // 8)


def _assumed_turn_plays(view: CornerView) -> bool:
    """Whether the player of the playouts, having drawn, plays everything or nothing."""
    hand, heads, wants = quick.pack(families(view))
    return not view.stock_size or quick.play_for_gaps(hand, heads, wants) != hand


def _wins_as_assumed(game: KingsCorner) -> bool:
    seat = game.turn
    while not game.is_over and game.turn == seat:
        game = game.play(expert(game.view()))
    while not game.is_over:
        view = game.view()
        holds = view.seat == seat and view.drawn and not view.played
        waits = holds and not _assumed_turn_plays(view)
        game = game.play(view._turn_ender if waits else play_everything(view))
    return game.winner == seat


def chances(size: int) -> None:
    """One decision from each real game of play-everything, then that game's real outcome."""
    bands: list[list[tuple[float, bool]]] = [[] for _ in range(5)]
    seconds = []
    for number in range(size * 3):
        chance = random.Random(number)
        game = KingsCorner.deal(FIRST_DEAL + number, (2, 2, 2, 3, 4)[number % 5])
        decisions = []
        while not game.is_over:
            decisions += [game] * game.drawn
            game = game.play(play_everything(game.view()))
        # A fixed count, since a share of the game's length would give away when it ends.
        if (index := chance.randrange(36)) >= len(decisions):
            continue
        game = decisions[index]
        move, started = expert(game.view()), process_time()
        estimate = fmean(w for b in range(8) for w in corner.playouts(game.view(), [move], b)[0])
        seconds.append((process_time() - started) / 8)
        bands[min(int(estimate * 5), 4)].append((estimate, _wins_as_assumed(game)))
    for band in filter(None, bands):
        estimates, outcomes = zip(*band, strict=True)
        print(f"estimated {fmean(estimates):.1%}, won {rate(outcomes)}")
    print(f"a batch of playouts: {timing(seconds)}", flush=True)


PARTS = {
    part.__name__: part
    for part in (plans, strength, hoarding, four, editions, levels, ismcts, chances)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every sample's size")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in options.parts or PARTS:
        PARTS[name](max(16, round(1000 * options.scale)))


if __name__ == "__main__":
    main()
