"""What the expert notices about a card that fits.

``scripts/fit_way.py`` compiles these functions with Numba, so they keep to loops and numbers.
"""

from typing import NamedTuple

LONGEST = 8  # No chain is followed further. A win that is in plain sight is never longer.
SLOTS = 6  # Each column's share of ``Sight.cards``: its king, then five cards.


class Sight(NamedTuple):
    """A view as numbers. ``unseen`` and the three after it count cards by kind."""

    cards: list[int]  # At SLOTS * column + height. NOTHING stands for a king or a hidden card.
    heights: list[int]
    unseen: list[int]
    showing: list[int]  # On top of a column.
    covered: list[int]  # Face up, under a column's top card.
    returning: list[int]  # Sure to be drawn, thanks to the redeal.
    top: int  # Of the waste.
    under_ace: int  # What setting a turned ace aside would uncover,
    bought: int  # and what it would add to the redeal.
    next_draw: int  # Where that is known.
    ace_earns: bool
    unknown_draws: int
    waste_size: int
    redealt: bool


def chain_from(cards: list[int], heights: list[int], column: int, most: int) -> int:
    """The most face-up cards that can be taken in a row, starting with this column's."""
    top, longest = cards[SLOTS * column + heights[column]], 1
    heights[column] -= 1
    for other in range(8):
        if longest < most and abs(cards[SLOTS * other + heights[other]] - top) == 1:
            longest = max(longest, 1 + chain_from(cards, heights, other, most - 1))
    heights[column] += 1
    return longest


def outs(sight: Sight, kind: int) -> int:
    """How many of the cards that this kind fits on are still to come."""
    below = sight.unseen[kind - 1] + sight.covered[kind - 1] + sight.returning[kind - 1]
    return below + sight.unseen[kind + 1] + sight.covered[kind + 1] + sight.returning[kind + 1]


def features(sight: Sight, column: int, chain: int) -> list[float]:
    cards, heights, unseen, showing, covered, returning = sight[:6]
    height = heights[column]
    kind, beneath = cards[SLOTS * column + height], cards[SLOTS * column + height - 1]
    back, onward = sight.top, 2 * kind - sight.top
    far_back, far_onward = (2 * back - kind) % 32, (2 * onward - kind) % 32
    left = in_play = tallest = rivals = follower_height = buys = 0
    follower_need = rival_need = 0.0
    for other in range(8):
        size = heights[other]
        left, in_play, tallest = left + size, in_play + (size > 0), max(tallest, size)
        if size and other != column:
            card = cards[SLOTS * other + size]
            buys += abs(card - sight.bought) == 1
            if abs(card - kind) == 1:
                follower_height = max(follower_height, size)
                follower_need = max(follower_need, 1 / (1 + outs(sight, card)))
            elif abs(card - back) == 1:
                rivals += 1
                rival_need = max(rival_need, size / (1 + outs(sight, card)))
    drawn_share = sight.unknown_draws / max(sum(unseen), 1)
    sure_draws = returning[back] + returning[onward]
    draws = drawn_share * (unseen[back] + unseen[onward]) + sure_draws
    chances = outs(sight, kind)
    is_known = 0 < beneath % 16 < 13
    return [
        (height - 3) / 2,
        1.0 * (height == 1),
        1.0 * (height == 2),
        (tallest - height) / 2,
        (chances - 4) / 2,
        3 / (1 + chances),
        2 * 0.5**draws,
        1.0 * sure_draws,
        unseen[back] / 2 - 1,
        unseen[onward] / 2 - 1,
        unseen[kind] / 2 - 1,
        (unseen[far_back] + covered[far_back]) / 2 - 1,
        (unseen[far_onward] + covered[far_onward]) / 2 - 1,
        1.0 * returning[kind],
        1.0 * showing[back],
        1.0 * showing[onward],
        showing[kind] - 1.0,
        1.0 * showing[far_back],
        1.0 * showing[far_onward],
        1.0 * (chain > 1),
        (chain - 1) / 2,
        follower_height / 3,
        3 * follower_need,
        rivals / 2,
        rival_need,
        (sight.unknown_draws + sum(returning)) / 20 - 1,
        left / 15 - 1,
        in_play / 3 - 2,
        2 * left / (left + sight.unknown_draws + sum(returning)) - 0.8,
        1.0 * sight.redealt,
        1.0 * sight.ace_earns,
        1.0 * (abs(sight.under_ace - kind) == 1),
        1.0 * (showing[sight.under_ace - 1] + showing[sight.under_ace + 1]),
        1.0 * (buys + (abs(sight.bought - kind) == 1)),
        1.0 * (abs(sight.next_draw - kind) == 1),
        1.0 * (sight.waste_size < 5 and not sight.redealt),
        1.0 * (covered[back] + covered[onward]),
        1.0 * covered[kind],
        3 / (1 + outs(sight, beneath)) if is_known else 0.0,
        1.0 * (showing[beneath - 1] + showing[beneath + 1]) if is_known else 0.0,
        1.0 * (abs(beneath - kind) == 1),
        1.0,
    ]
