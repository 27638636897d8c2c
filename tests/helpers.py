import json
import random
from pathlib import Path

from hypothesis import strategies as st

import kings_widgets as kw
from kings_widgets.cards import DECK
from kings_widgets.games.corner.notation import PLACES

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

numbers = st.integers(0, 10**6)
corner_deals = st.builds(kw.KingsCorner.deal, numbers, st.integers(2, 4))
way_deals = st.builds(kw.KingsWay.deal, numbers)
deals = corner_deals | way_deals


def random_game(game, seed):
    """Every position of a game of random moves, and those moves."""
    chance, positions, moves = random.Random(seed), [game], []
    while not positions[-1].is_over:
        moves.append(chance.choice(positions[-1].legal_moves()))
        positions.append(positions[-1].play(moves[-1]))
    return positions, moves


def midgame(starts=deals):
    def pick(game, seed):
        return random.Random(seed).choice(random_game(game, seed)[0])

    return st.builds(pick, starts, numbers)


def every_move_text(game):
    if isinstance(game, kw.KingsCorner):
        return ["draw", "pass", *(f"{s}>{t}" for s in (*DECK, *PLACES) for t in PLACES)]
    takes = [f"{column}>{target}" for column in range(1, 9) for target in ("waste", "aces")]
    return ["draw", "redeal", "waste>aces", *takes]


def with_hidden_cards_shuffled(game, seed):
    fields = game.to_dict()
    if isinstance(game, kw.KingsCorner):
        key, groups = "hands", [list(hand) for hand in game.hands]
        spots = [(g, i) for s, g in enumerate(groups) if s != game.turn for i in range(len(g))]
    else:
        key, groups = "columns", [list(column) for column in game.columns]
        spots = [(group, index) for group in groups for index in range(len(group) - 1)]
    stock = list(game.stock)
    spots += [(stock, index) for index in range(len(stock))]
    cards = [group[index] for group, index in spots]
    random.Random(seed).shuffle(cards)
    for (group, index), card in zip(spots, cards, strict=True):
        group[index] = card
    return type(game).setup(**fields | {key: groups, "stock": stock})


def frame(table):
    return json.loads(table.get_state("_frame")["_frame"])


def click(table, command, value="", buffers=()):
    """Send what the page would, and give the notice that comes back."""
    message = {"command": command, "value": str(value), "stamp": frame(table)["stamp"]}
    table._handle_custom_msg(message, list(buffers))
    return table._notice.text if table._notice else ""


def finish_work(table):
    """Ask for slice after slice of long work, as the page does."""
    while frame(table)["working"]:
        table._handle_custom_msg({"command": "work", "serial": frame(table)["serial"]}, [])


def panel(table):
    blocks = (frame(table)["above"] | frame(table)["below"]).values()
    return "".join("".join(block) for block in blocks)


def marked(table, mark):
    places = frame(table)["scene"]["places"]
    return {card["face"] for place in places for card in place["cards"] if card.get("mark") == mark}
