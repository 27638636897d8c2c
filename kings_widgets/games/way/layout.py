"""Where everything lies on the felt: eight columns above the stock, the waste and the aces."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kings_widgets.cards import CARDS, Card
from kings_widgets.core.moves import DRAW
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
FACE_STEP = 26  # Enough of a covered card's top edge to read its index.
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
    if look.narrow and look.revealed:
        half = (inner - GUTTER) / 2
        waste = Box(MARGIN, top, inner, TRAY_HEIGHT)
        top += TRAY_HEIGHT + GUTTER
        stock = Box(MARGIN, top, half, TRAY_HEIGHT)
        aces = Box(MARGIN + half + GUTTER, top, half, TRAY_HEIGHT)
    else:
        first, last = (82, 94) if look.narrow else (170 if look.revealed else 110, 150)
        stock = Box(MARGIN, top, first, TRAY_HEIGHT)
        waste = Box(MARGIN + first + GUTTER, top, inner - first - last - 2 * GUTTER, TRAY_HEIGHT)
        aces = Box(look.width - MARGIN - last, top, last, TRAY_HEIGHT)
    _add_stock(result, view, stock, look)
    _add_waste(result, view, waste, look)
    _add_aces(result, view, aces)
    to_clear = sum(view.heights)
    progress = f"{count(to_clear, 'card')} to clear" if to_clear else "All clear"
    result.labels.append(Label(progress, look.width / 2, 25, "strong"))
    result.height = top + TRAY_HEIGHT + MARGIN
    return result


def _add_columns(scene: Scene, view: WayView, look: Look) -> float:
    """Lay out the columns, and give the y at which they end."""
    per_row, king_step, step = (4, 28, 8) if look.narrow else (8, 44, 20)
    if look.revealed:
        king_step, step = 27, FACE_STEP
    elif view.rules.face_up > 1:
        king_step, step = (28, 8) if look.narrow else (30, 16)
    covers = (COLUMN_HEIGHT - view.rules.face_up) * step + (view.rules.face_up - 1) * FACE_STEP
    width = (look.width - 2 * MARGIN) / per_row
    height = 24 + king_step + covers + CARD_HEIGHT + 10
    for index, (top, size) in enumerate(zip(view.tops, view.heights, strict=True)):
        row, across = divmod(index, per_row)
        box = Box(MARGIN + across * width, 32 + row * height, width, height)
        under = (BACK,) * (size - len(view.face_up[index])) + view._covered[index]
        if look.revealed:
            under = tuple(look.revealed[COLUMNS[index]])
        scene.add(_column(index, top, under, box, king_step, step))
    return 32 + height * (len(COLUMNS) // per_row)


def _column(
    index: int, top: Card | None, under: tuple[str, ...], box: Box, king_step: int, step: int
) -> Area:
    column, x, y = COLUMNS[index], box.centered_card().x, box.y + 24
    cards = [
        Sprite(KINGS[index], x, y, height=king_step if top else CARD_HEIGHT, is_fixed=bool(top))
    ]
    y += king_step
    for face in under:
        cards.append(Sprite(face, x, y, height=step if face == BACK else FACE_STEP, is_fixed=True))
        y += cards[-1].height
    name = f"Column {column}, cleared"
    if top:
        cards.append(Sprite(top, x, y))
        name = f"Column {column}, {top.spoken}"
        if shown := _next_cards(under):
            name += f", {shown}"
        if BACK in under or not shown:
            name += f", {under.count(BACK)} face down"
    place = Place(column, name, box, cards, source=column, note=NOTHING_ON_A_COLUMN)
    return place, [Label(column, box.center[0], box.y + 16, "faint")]


def _next_cards(faces: Sequence[str]) -> str:
    return ", ".join(f"then {CARDS[face].spoken}" for face in reversed(faces) if face != BACK)


def _centered_fan(faces: Sequence[str], box: Box, top: float) -> list[Sprite]:
    offsets = fan(len(faces), room=box.width - 12, head=0)
    return spread(faces, box.centered_card().x - max(offsets, default=0) / 2, top, offsets)


def _slot(scene: Scene, box: Box, caption: str) -> Box:
    scene.labels.append(Label(caption, box.x + box.width / 2, box.y + box.height - 11))
    return Box(box.x + (box.width - CARD_WIDTH) / 2, box.y + 14, CARD_WIDTH, CARD_HEIGHT)


def _add_stock(scene: Scene, view: WayView, box: Box, look: Look) -> None:
    can_redeal = not view.stock_size and not view.redealt and bool(view.aces)
    slot = _slot(scene, box, "Redeal" if can_redeal else f"Stock: {view.stock_size}")
    name, cards = f"Stock, {count(view.stock_size, 'card')}", face_down_stack(view.stock_size, slot)
    if look.revealed and (faces := look.revealed["stock"]):
        name, cards = f"{name}, {_next_cards(faces)}", _centered_fan(faces, box, slot.y)
    scene.places.append(
        Place(
            "stock",
            "Stock, empty: redeal" if can_redeal else name,
            box,
            cards,
            "cross",
            slot=slot,
            emblem="redeal" if can_redeal else "",
            tap=REDEAL if can_redeal else DRAW,
            note="No card can be moved to the stock. A column's card goes to the waste.",
        )
    )


def _add_waste(scene: Scene, view: WayView, box: Box, look: Look) -> None:
    waste = view.waste
    returning = view._returning if look.has_reminders else ()
    caption = f"Waste: {len(waste)}"
    is_tight = box.width < 300
    if returning and is_tight:
        caption += f" · redeal takes {len(returning)}"
    elif returning:
        caption += f" · the redeal brings back {count(len(returning), 'card')}"
    slot = _slot(scene, box, caption)
    # A long waste shows its two ends: what the redeal brings back, and the latest cards.
    head = len(returning)
    shown = waste if len(waste) <= head + 7 else waste[: head + 4] + waste[-3:]
    room = box.width - (8 if is_tight else 24)
    if shown is not waste:
        room = min(room, CARD_WIDTH + (head + 2) * INDEX_STEP + 16)
    offsets = fan(len(shown), room, head=min(head, int((room - CARD_WIDTH) // INDEX_STEP)))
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
            source="waste" if waste else "",
            is_target=True,
        )
    )


def _add_aces(scene: Scene, view: WayView, box: Box) -> None:
    size = len(view.aces)
    slot = _slot(scene, box, "Redeal used" if view.redealt else f"Aces aside: {size}")
    scene.places.append(
        Place(
            "aces",
            f"Ace pile, {count(size, 'ace')}",
            box,
            _centered_fan(view.aces, box, slot.y),
            "corner",
            slot=None if size else slot,
            emblem="ace",
            is_target=True,
        )
    )
