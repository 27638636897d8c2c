"""Where everything lies on the felt: opponents, the compass of piles, and the hand."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from kings_widgets.cards import Cards
from kings_widgets.games.corner import rules, text
from kings_widgets.games.corner.notation import CORNERS, PASS, PLACE_WORDS, SIDES
from kings_widgets.games.moves import DRAW
from kings_widgets.games.protocol import seat_names
from kings_widgets.picture.fans import face_down_stack, fan, spread
from kings_widgets.picture.scene import (
    BACK,
    CARD_HEIGHT,
    CARD_WIDTH,
    Action,
    Box,
    Label,
    Look,
    Place,
    Scene,
    Sprite,
)
from kings_widgets.words import count

if TYPE_CHECKING:
    from kings_widgets.games.corner.view import CornerView

MARGIN, GUTTER = 8, 4
SEAT_HEIGHT, TRAY_HEIGHT = 40, 112
HAND_ROW_STEP = 46


def scene(view: CornerView, look: Look) -> Scene:
    names = look.names or seat_names(view.players, you=None)
    result = Scene(
        width=look.width,
        title="Kings in the Corner",
        status=text.status(view, names),
        legal=view.legal_moves(),
        actions=[Action("Draw", DRAW, "d"), Action("End turn", PASS, "e")],
    )
    _add_seats(result, view, names)
    top = MARGIN + SEAT_HEIGHT + GUTTER
    width = (look.width - 2 * MARGIN - 2 * GUTTER) / 3
    for row, places in enumerate(text.COMPASS):
        for column, place in enumerate(places):
            x, y = MARGIN + column * (width + GUTTER), top + row * (TRAY_HEIGHT + GUTTER)
            box = Box(x, y, width, TRAY_HEIGHT)
            if place == "stock":
                _add_stock(result, view, box)
            else:
                _add_pile(result, view, place, box, look)
    _add_hand(result, view, names[view.seat], top + 3 * (TRAY_HEIGHT + GUTTER) + 8, look)
    return result


def _add_seats(scene: Scene, view: CornerView, names: Sequence[str]) -> None:
    others = [(view.seat + step) % view.players for step in range(1, view.players)]
    width = min(216, (scene.width - 2 * MARGIN + GUTTER) / len(others) - GUTTER)
    left = (scene.width - len(others) * (width + GUTTER) + GUTTER) / 2
    for index, seat in enumerate(others):
        box = Box(left + index * (width + GUTTER), MARGIN - 2, width, SEAT_HEIGHT)
        size = view.hand_sizes[seat]
        step = min(9, (width - 114) / max(size - 1, 1))
        backs = [Sprite(BACK, box.x + 82 + i * step, box.y + 5, scale=0.31) for i in range(size)]
        is_active = seat == view.turn and not view.is_over
        name = f"{names[seat]}, {count(size, 'card')}"
        scene.places.append(
            Place(f"seat{seat}", name, box, backs, "active" if is_active else "seat")
        )
        scene.labels += [
            Label(names[seat], box.x + 13, box.y + 17, "strong", "start"),
            Label(count(size, "card"), box.x + 13, box.y + 32, "plain", "start"),
        ]


def _add_stock(scene: Scene, view: CornerView, box: Box) -> None:
    slot = box.centered_card()
    name = f"Stock, {count(view.stock_size, 'card')}"
    cards = face_down_stack(view.stock_size, slot)
    scene.places.append(Place("stock", name, box, cards, "cross", slot=slot, tap=DRAW))
    x, y = slot.x + CARD_WIDTH + (box.width - CARD_WIDTH) / 4, box.y + box.height / 2
    if view.stock_size:
        scene.labels += [Label(str(view.stock_size), x, y, "big"), Label("left", x, y + 15)]
    else:
        scene.labels.append(Label("no stock", box.x + box.width / 2, y + 4))


def _add_pile(scene: Scene, view: CornerView, place: str, box: Box, look: Look) -> None:
    pile, is_corner = view.piles[place], place in CORNERS
    if look.squared:
        offsets = [1.5 * index for index in range(len(pile))]
    else:
        offsets = fan(len(pile), room=box.width - 12)
    left = box.x + (box.width - CARD_WIDTH - max(offsets, default=0)) / 2
    slot = box.centered_card()
    cards = spread(pile, left, slot.y, offsets)
    if place in SIDES:
        ends = [(target, other[-1]) for target, other in view.piles.items() if other]
        for card, sprite in zip(pile[1:], cards[1:], strict=True):
            # A learner who drags this card to where it alone would fit means to split the pile.
            for target, end in ends:
                if end.rank > card.rank and not rules.building_rule(card, end):
                    sprite.tries[target] = f"{card}>{target}"
    name = f"{PLACE_WORDS[place].title()} {'corner' if is_corner else 'side'}, {_spoken(pile)}"
    scene.places.append(
        Place(
            place,
            name,
            box,
            cards,
            "corner" if is_corner else "cross",
            slot=None if pile else slot,
            emblem="crown" if is_corner else "",
            source=place if pile else "",
            is_target=True,
        )
    )
    if left - box.x > 26:
        scene.labels.append(Label(place, box.x + 7, box.y + 16, "faint", "start"))
    if not pile and not is_corner:
        scene.labels.append(Label("gap", box.x + box.width / 2, box.y + box.height / 2 + 4))


def _spoken(pile: Cards) -> str:
    if len(pile) > 1:
        return f"{pile[0].spoken} down to {pile[-1].spoken}"
    return pile[0].spoken if pile else "empty"


def _add_hand(scene: Scene, view: CornerView, owner: str, top: float, look: Look) -> None:
    hand, room = text.in_order(view.hand), scene.width - 2 * MARGIN - 8
    least_step = 33 if look.narrow else 28  # About 24 pixels of every card stay in reach.
    rows = max(1, ceil(len(hand) / ((room - CARD_WIDTH) // least_step + 1)))
    per_row = ceil(len(hand) / rows)
    step = min(CARD_WIDTH + 5, (room - CARD_WIDTH) / max(per_row - 1, 1))
    left = (scene.width - CARD_WIDTH - step * (per_row - 1)) / 2
    cards: list[Sprite] = []
    for row in range(rows):
        part = hand[row * per_row : (row + 1) * per_row]
        sprites = spread(
            part, left, top + row * HAND_ROW_STEP, [step * i for i in range(len(part))]
        )
        for card, sprite in zip(part, sprites, strict=True):
            sprite.source, sprite.name = card, card.spoken
            sprite.height = CARD_HEIGHT if row == rows - 1 else HAND_ROW_STEP
        cards += sprites
    height = CARD_HEIGHT + (rows - 1) * HAND_ROW_STEP
    name = "Your hand" if owner == "You" else f"{owner}'s hand"
    box = Box(MARGIN, top, scene.width - 2 * MARGIN, height)
    scene.places.append(Place("hand", name, box, cards))
    scene.height = top + height + MARGIN
