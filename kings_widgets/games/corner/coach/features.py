"""What the expert notices about the end of a turn, as lists of numbered features."""

from collections.abc import Sequence
from itertools import accumulate

from kings_widgets.cards import KING
from kings_widgets.games.corner.coach.families import Family, ranks_in

RANKS = KING + 1
FAR = 5  # Distances are counted up to here.

_FAMILY_GROUPS = (RANKS,) * 7 + (3 * 3, 3 * 3, FAR * 3, FAR * 3, FAR * 3, FAR + 1, 3, 8, 8)
(
    READY,  # By rank: a held card that can be laid with no gap.
    STUCK,  # By rank: a held card that can't, and that heads a run.
    BEHIND,  # By rank: a held card that follows a stuck one.
    HEAD,
    SIDE_END,
    CORNER_END,
    UNSEEN,
    READY_RIVALS,  # For a ready card: its unseen twins, and the unseen cards that go on it.
    END_TAKERS,  # For a pile: the unseen cards that go on it, and those that go on them.
    STUCK_WAIT,  # For a stuck card: the cards that it waits for, and the copies of the nearest.
    PILE_WAIT,  # The same for a side pile, if the player's own cards help.
    PILE_WAIT_FOR_OTHERS,  # The same, if they don't.
    PILE_FOLLOWERS,  # For a side pile: the unseen cards that could follow it in a row.
    FREED_PILES,
    STUCK_RUNS,
    OPEN_TO_OTHERS,  # How many unseen cards could be laid at once.
    FAMILY_FEATURES,
) = accumulate(_FAMILY_GROUPS, initial=0)

MOST_CARDS = 12
MOST_OTHERS = 3  # A bigger table counts as the biggest that the network was fitted on.
NEXT_HAND, SMALLEST_HAND, OTHER_HANDS, STOCK, PLAYERS, TABLE_FEATURES = accumulate(
    (MOST_CARDS + 1,) * 4 + (MOST_OTHERS,), initial=0
)


def _wait(rank: int, ends: list[int], held: list[int], unseen: list[int]) -> int:
    """How many unseen cards stand between a rank and the nearest end above it."""
    missing, copies = 0, 2
    for above in range(rank + 1, RANKS):
        if ends[above]:
            break
        if not held[above]:
            if not unseen[above]:
                return 3 * (FAR - 1)
            missing, copies = missing + 1, min(copies, unseen[above])
    return 3 * min(missing, FAR - 1) + copies


def family_features(family: Family) -> list[int]:
    hand, sides, corners = family
    ranks = ranks_in(hand)
    held, ends, unseen = [0] * RANKS, [0] * (RANKS + 1), [0] + [2] * KING
    for rank in ranks:
        held[rank] += 1
        unseen[rank] -= 1
    piles = [*sides, *((KING, low) for low in corners)]
    for high, low in piles:
        ends[low] += 1
        for rank in range(low, high + 1):
            unseen[rank] -= 1
    found = [UNSEEN + rank for rank in range(1, RANKS) for _ in range(unseen[rank])]
    found += [CORNER_END + low for low in corners]
    found += [END_TAKERS + 3 * unseen[low - 1] + unseen[max(low - 2, 0)] for _, low in piles]
    fitting = unseen[KING] + sum(unseen[rank] for rank in range(1, KING) if ends[rank + 1])
    found.append(OPEN_TO_OTHERS + min(fitting, 7))

    places, runs, stuck = ends[:], [0] * (RANKS + 1), 0
    places[RANKS] = 2  # The free corners.
    reach = ends[:]
    for rank in ranks:
        if places[rank + 1]:
            places[rank + 1] -= 1
            places[rank] += 1
            reach[rank] = 1
            found += READY + rank, READY_RIVALS + 3 * unseen[rank] + unseen[rank - 1]
            continue
        runs[rank] += 1
        if runs[rank + 1]:
            runs[rank + 1] -= 1
            found.append(BEHIND + rank)
        else:
            stuck += 1
            found += STUCK + rank, STUCK_WAIT + _wait(rank, places, held, unseen)
    freed, nothing = 0, [0] * RANKS
    for high, low in sides:
        freed += high == KING or reach[high + 1] > 0
        row = next(n for n in range(FAR + 1) if n == FAR or not unseen[low - 1 - n])
        found += HEAD + high, SIDE_END + low, PILE_FOLLOWERS + row
        found.append(PILE_WAIT + _wait(high, ends, held, unseen))
        found.append(PILE_WAIT_FOR_OTHERS + _wait(high, ends, nothing, unseen))
    return [*found, FREED_PILES + min(freed, 2), STUCK_RUNS + min(stuck, 7)]


def table_features(others: Sequence[int], stock: int) -> list[int]:
    """``others`` has the sizes of the other hands, in the order of play."""
    return [
        NEXT_HAND + min(others[0], MOST_CARDS),
        SMALLEST_HAND + min(*others, MOST_CARDS),
        OTHER_HANDS + min(sum(others) // len(others), MOST_CARDS),
        STOCK + min((stock + 2) // 3, MOST_CARDS),
        PLAYERS + min(len(others), MOST_OTHERS) - 1,
    ]
