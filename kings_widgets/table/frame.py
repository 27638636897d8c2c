"""A frame: all that the page needs to draw one moment. Its twin is ``frontend/frame.ts``."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from kings_widgets.markup import Html, markdown, spoken, tag, with_cards
from kings_widgets.picture import svg
from kings_widgets.picture.scene import Action, Label, Place, Scene, Sprite


class Notice(NamedTuple):
    text: str
    tone: Literal["info", "good", "bad"] = "info"
    is_markdown: bool = False
    extra: Html = Html()

    def html(self) -> Html:
        words = markdown(self.text) if self.is_markdown else tag("p", with_cards(self.text))
        return tag(f"div.kw-notice.kw-{self.tone}", words, self.extra)


def _sprite(sprite: Sprite) -> dict[str, Any]:
    data: dict[str, Any] = {"face": sprite.face}
    if sprite.scale != 1:
        data["scale"] = sprite.scale
    if sprite.source:
        data["source"], data["name"] = sprite.source, sprite.name
    if sprite.is_fixed:
        data["fixed"] = True
    if sprite.tries:
        data["tries"] = sprite.tries
    if sprite.mark:
        data["mark"] = sprite.mark
    return data


def _place(place: Place) -> dict[str, Any]:
    optional = {
        "source": place.source,
        "target": place.is_target,
        "tap": place.tap,
        "note": place.note,
        "mark": place.mark,
    }
    return {
        "id": place.id,
        "name": spoken(place.name),
        "box": place.box,
        "cards": [_sprite(card) for card in place.cards],
        # Apart from the cards, so that a patch says little about a card that only shifts.
        "spots": [(round(c.x, 1), round(c.y, 1), round(c.width, 1), c.height) for c in place.cards],
    } | {key: value for key, value in optional.items() if value}


def _label(label: Label, width: float, height: float) -> Html:
    """As HTML, which a browser lays out sooner than SVG text."""
    size, weight, color = svg.LABEL_STYLES[label.style]
    left, reach = label.x, width - label.x
    if label.anchor == "middle":
        reach = 2 * min(left, reach)
        left -= reach / 2
    box = f"left:{left / width:.2%};top:{label.y / height:.2%};width:{reach / width:.2%}"
    look = f"--size:{size};font-weight:{weight};color:{color}"
    return tag(f"div.kw-label.kw-{label.anchor}", label.text, style=f"{box};{look}")


def scene_data(scene: Scene) -> dict[str, Any]:
    return {
        "width": scene.width,
        "height": scene.height,
        "places": [_place(place) for place in scene.places],
        "trays": svg.trays(scene),
        "labels": [_label(label, scene.width, scene.height) for label in scene.labels],
        "overlay": svg.overlay(scene),
        "previews": {move: svg.preview(scene, move) for move in scene.previews},
    }


def _action_button(action: Action, is_legal: bool, is_forced: bool, is_suggested: bool) -> Html:
    return tag(
        "button.kw-primary" if is_forced else "button",
        action.label,
        type="button",
        data_move=action.move,
        data_key=action.key,
        data_legal=is_legal,
        data_mark=is_suggested and "hint",
        title=f"{action.label} ({action.key.upper()})",
    )


def action_buttons(scene: Scene, highlights: bool) -> list[Html]:
    """Never disabled: a wrong move may be tried, so that it can be explained."""
    legal = scene.legal if highlights else []
    return [
        _action_button(a, a.move in legal, [a.move] == legal, a.move == scene.suggested)
        for a in scene.actions
    ]
