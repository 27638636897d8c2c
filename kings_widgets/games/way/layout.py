"""Where everything lies on the felt: eight columns above the stock, the waste and the aces."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from kings_widgets.cards import ACE, Card
from kings_widgets.games.moves import DRAW
from kings_widgets.games.way import text
from kings_widgets.games.way.notation import (
    COLUMN_HEIGHT,
    COLUMNS,
    NOTHING_ON_A_COLUMN,
    REDEAL,
    SET_ASIDE,
)
from kings_widgets.picture.fans import INDEX_STEP, face_down_stack, fan, spread
from kings_widgets.picture.scene import (
    BACK,
    CARD_HEIGHT,
    CARD_WIDTH,
    Action,
    Area,
    Box,
    Label,
    Look,
    Place,
    Scene,
    Sprite,
)
from kings_widgets.words import count, symbols

if TYPE_CHECKING:
    from kings_widgets.games.way.view import WayView

MARGIN, GUTTER = 8, 4
TRAY_HEIGHT = 142
KINGS = ("KS", "KH", "KC", "KD") * 2


def scene(view: WayView, look: Look) -> Scene:
    result = Scene(
        width=look.width,
        title="King's Way",
        status=text.status(view),
        legal=view.legal_moves(),
        actions=[
            Action("Draw", DRAW, "d"),
            Action("Ace aside", SET_ASIDE, "a"),
            Action("Redeal", REDEAL, "r"),
        ],
    )
    top = _add_columns(result, view, look) + GUTTER
    inner = look.width - 2 * MARGIN
    if look.narrow:
        half = (inner - GUTTER) / 2
        waste = Box(MARGIN, top, inner, TRAY_HEIGHT)
        top += TRAY_HEIGHT + GUTTER
        stock = Box(MARGIN, top, half, TRAY_HEIGHT)
        aces = Box(MARGIN + half + GUTTER, top, half, TRAY_HEIGHT)
    else:
        stock = Box(MARGIN, top, 110, TRAY_HEIGHT)
        waste = Box(MARGIN + 110 + GUTTER, top, inner - 260 - 2 * GUTTER, TRAY_HEIGHT)
        aces = Box(look.width - MARGIN - 150, top, 150, TRAY_HEIGHT)
    _add_stock(result, view, stock)
    _add_waste(result, view, waste)
    _add_aces(result, view, aces)
    left = sum(view.heights)
    progress = f"{count(left, 'card')} to clear" if left else "All clear"
    result.labels.append(Label(progress, look.width / 2, 25, "strong"))
    result.height = top + TRAY_HEIGHT + MARGIN
    return result


def _add_columns(scene: Scene, view: WayView, look: Look) -> float:
    """Lay out the columns, and give the y at which they end."""
    per_row, king_step, step = (4, 28, 8) if look.narrow else (8, 44, 20)
    width = (look.width - 2 * MARGIN) / per_row
    height = 24 + king_step + (COLUMN_HEIGHT - 1) * step + CARD_HEIGHT + 10
    for index, (top, size) in enumerate(zip(view.tops, view.heights, strict=True)):
        row, across = divmod(index, per_row)
        box = Box(MARGIN + across * width, 32 + row * height, width, height)
        scene.add(_column(index, top, size, box, king_step, step))
    return 32 + height * (len(COLUMNS) // per_row)


@lru_cache(maxsize=64)
def _column(index: int, top: Card | None, size: int, box: Box, king_step: int, step: int) -> Area:
    column, x, y = COLUMNS[index], box.centered_card().x, box.y + 24
    cards = [
        Sprite(KINGS[index], x, y, height=king_step if top else CARD_HEIGHT, is_fixed=bool(top))
    ]
    cards += [
        Sprite(BACK, x, y + king_step + depth * step, height=step, is_fixed=True)
        for depth in range(size - 1)
    ]
    name = f"Column {column}, cleared"
    if top:
        cards.append(Sprite(top, x, y + king_step + (size - 1) * step))
        name = f"Column {column}, {top.spoken}, {size - 1} face down"
    place = Place(column, name, box, cards, source=column, note=NOTHING_ON_A_COLUMN)
    return place, [Label(column, box.center[0], box.y + 16, "faint")]


def _slot(scene: Scene, box: Box, caption: str) -> Box:
    scene.labels.append(Label(caption, box.x + box.width / 2, box.y + box.height - 11))
    return Box(box.x + (box.width - CARD_WIDTH) / 2, box.y + 14, CARD_WIDTH, CARD_HEIGHT)


def _add_stock(scene: Scene, view: WayView, box: Box) -> None:
    can_redeal = not view.stock_size and not view.redealt and bool(view.aces)
    slot = _slot(scene, box, "Redeal" if can_redeal else f"Stock: {view.stock_size}")
    scene.places.append(
        Place(
            "stock",
            "Stock, empty: redeal" if can_redeal else f"Stock, {count(view.stock_size, 'card')}",
            box,
            face_down_stack(view.stock_size, slot),
            "cross",
            slot=slot,
            emblem="redeal" if can_redeal else "",
            tap=REDEAL if can_redeal else DRAW,
        )
    )


def _add_waste(scene: Scene, view: WayView, box: Box) -> None:
    waste = view.waste
    returning = () if view.redealt else waste[: len(view.aces)]
    caption = f"Waste: {len(waste)}"
    if returning:
        caption += f" · the redeal brings back the first {len(returning)}"
    slot = _slot(scene, box, caption)
    # A long waste shows its two ends: what the redeal brings back, and the latest cards.
    head = len(returning)
    shown = waste if len(waste) <= head + 7 else waste[: head + 4] + waste[-3:]
    room = box.width - 24
    if shown is not waste:
        room = min(room, CARD_WIDTH + (head + 2) * INDEX_STEP + 16)
    offsets = fan(len(shown), room, head=head)
    left = box.x + (box.width - CARD_WIDTH - max(offsets, default=0)) / 2
    cards = spread(shown, left, slot.y, offsets)
    for index, sprite in enumerate(cards):
        sprite.is_fixed = index < len(cards) - 1
        sprite.y -= 7 * (index < head)
    name = f"Waste, {waste[-1].spoken} on top" if waste else "Waste, empty"
    if returning:
        name += f". The redeal brings back {symbols(returning)}"
    scene.places.append(
        Place(
            "waste",
            name,
            box,
            cards,
            "cross",
            slot=None if waste else slot,
            source="waste" if waste and waste[-1].rank == ACE else "",
            is_target=True,
        )
    )


def _add_aces(scene: Scene, view: WayView, box: Box) -> None:
    size = len(view.aces)
    slot = _slot(scene, box, "Redeal used" if view.redealt else f"Aces aside: {size}")
    offsets = fan(size, room=box.width - 16, head=0)
    left = box.x + (box.width - CARD_WIDTH - max(offsets, default=0)) / 2
    scene.places.append(
        Place(
            "aces",
            f"Ace pile, {count(size, 'ace')}",
            box,
            spread(view.aces, left, slot.y, offsets),
            "corner",
            slot=None if size else slot,
            emblem="ace",
            is_target=True,
        )
    )
