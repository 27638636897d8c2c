"""The expert's turn: the ending that the network likes best."""

import math
from collections.abc import Sequence
from functools import lru_cache

from kings_widgets.core.moves import Move
from kings_widgets.games.corner.coach.endings import SIDE_COUNT, Turn, fullest_turn, turns
from kings_widgets.games.corner.coach.families import Families, families
from kings_widgets.games.corner.coach.lines import moves_to
from kings_widgets.games.corner.coach.network import Network
from kings_widgets.games.corner.editions import CornerRules
from kings_widgets.games.corner.view import CornerView

WIDTH = 32  # How many endings of a family are sampled when there are more.


def candidates(start: Families, must_play: bool, kings_wait: bool = True) -> list[Turn]:
    """The turns worth scoring: one that goes out, or else those that leave no gap."""
    found = turns(start, WIDTH)
    if any(not a.hand and not b.hand for a, b in found):
        return [fullest_turn(start)]
    found = [(a, b) for a, b in found if a.sides + b.sides == SIDE_COUNT]
    if not kings_wait:
        found = [(a, b) for a, b in found if not a.keeps_a_king() and not b.keeps_a_king()]
    return [(a, b) for a, b in found if not must_play or a.shed or b.shed] or found


def score(network: Network, end: Families, others: Sequence[int], stock: int) -> float:
    if not end[0].hand and not end[1].hand:
        return math.inf
    first, second = map(network.family_part, end)
    return network.log_odds(first, second, network.table_part(others, stock))


def _as_fitted(
    others: tuple[int, ...], stock: int, rules: CornerRules
) -> tuple[tuple[int, ...], int]:
    """The network expects the draw first. Where it comes last, the others have made theirs."""
    if rules.draw == "start" or not stock:
        return others, stock
    return tuple(max(size - 1, 1) for size in others), stock + len(others)


@lru_cache(maxsize=512)
def best_turn(
    start: Families, others: tuple[int, ...], stock: int, must_play: bool, rules: CornerRules
) -> Turn:
    found = candidates(start, must_play, kings_wait=rules.kings == "free")
    if len(found) == 1:
        return found[0]
    network = Network.fitted()
    table = network.table_part(*_as_fitted(others, stock, rules))
    endings = {id(ending): ending for turn in found for ending in turn}
    parts = {key: network.family_part(ending.family()) for key, ending in endings.items()}

    def worth(turn: Turn) -> tuple[float, int]:
        a, b = turn
        return network.log_odds(parts[id(a)], parts[id(b)], table), -a.pile_moves - b.pile_moves

    return max(found, key=worth)


def other_hands(view: CornerView) -> tuple[int, ...]:
    """Their sizes, in the order of play."""
    return view.hand_sizes[view.seat + 1 :] + view.hand_sizes[: view.seat]


def expert_turn(view: CornerView) -> Turn:
    must_play = not view.stock_size and not view.played
    return best_turn(families(view), other_hands(view), view.stock_size, must_play, view.rules)


def expert_line(view: CornerView) -> list[Move]:
    """The plays that the expert means to make in the rest of this turn."""
    return list(moves_to(view, expert_turn(view)))


def score_of_stopping(view: CornerView) -> float:
    others, stock = _as_fitted(other_hands(view), view.stock_size, view.rules)
    return score(Network.fitted(), families(view), others, stock)
