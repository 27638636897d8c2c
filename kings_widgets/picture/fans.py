"""Ways to lay cards on one another."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from kings_widgets.picture.scene import BACK, CARD_WIDTH, Box, Sprite

INDEX_STEP = 22  # Enough to read the index of the card beneath.
EDGE_STEP = 3.5


def fan(size: int, room: float, head: int = 1) -> list[float]:
    """Each card's offset in a fan of at most ``room``.

    When they don't all fit, the first ``head`` cards and as many of the last as possible stay
    readable, and those between show only an edge: half an index is worse than none.
    """
    gaps, spare = size - 1, room - CARD_WIDTH
    head = max(0, min(head, gaps))
    steps: list[float] = [INDEX_STEP] * gaps
    for index in range(head, gaps):
        if sum(steps) > spare:
            steps[index] = EDGE_STEP
    if (excess := sum(steps) - spare) > 0 and gaps > head:
        steps[head:] = [max(0, step - excess / (gaps - head)) for step in steps[head:]]
    return list(accumulate(steps, initial=0.0)) if size else []


def spread(faces: Sequence[str], left: float, top: float, offsets: Sequence[float]) -> list[Sprite]:
    sprites = [Sprite(face, left + dx, top) for face, dx in zip(faces, offsets, strict=True)]
    for sprite, following in pairwise(sprites):
        sprite.width = min(CARD_WIDTH, following.x - sprite.x)
    return sprites


def face_down_stack(size: int, slot: Box) -> list[Sprite]:
    """A stack that looks thicker the more cards it holds."""
    layers = min(size, 2 + size // 12)
    return [Sprite(BACK, slot.x - 1.2 * layer, slot.y - 1.2 * layer) for layer in range(layers)]
