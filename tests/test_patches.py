"""A page that follows the patches ends up with the very frame that a reloaded one gets."""

import json
import random

import pytest

import kings_widgets as kw
from tests.helpers import frame


def patched(old, patch):
    if "is" in patch:
        return patch["is"]
    if "keys" in patch:
        return old | {key: patched(old[key], part) for key, part in patch["keys"].items()}
    before = dict(enumerate(old))
    return [
        old[item] if isinstance(item, int) else patched(before.get(index), item)
        for index, item in enumerate(patch["items"])
    ]


class Browser:
    def __init__(self, table):
        self.table, self.frame, self.methods = table, frame(table), []
        table._send = self.hear

    def hear(self, message, buffers=None):
        message = json.loads(json.dumps(message))
        self.methods.append(message["method"])
        if message["method"] == "update":
            self.frame = json.loads(message["state"]["_frame"])
        else:
            assert message["content"]["base"] == self.frame["serial"]
            self.frame = patched(self.frame, message["content"]["patch"])

    def click(self, command, value="", **changes):
        known = {key: self.frame[key] for key in ("stamp", "serial")}
        self.table._handle_custom_msg({"command": command, "value": value, **known, **changes}, [])


@pytest.mark.parametrize("game", [kw.KingsCorner.deal(3, players=3), kw.KingsWay.deal(3)])
def test_patches_rebuild_every_frame(game):
    table, dice = kw.Table(game), random.Random(1)
    browser = Browser(table)
    for _ in range(150):
        moves = [("move", move) for move in browser.frame["legal"]]
        browser.click(*dice.choice([*moves, *moves, ("undo",), ("hint",), ("move", "draw")]))
        assert browser.frame == frame(table)
    assert set(browser.methods) == {"custom"}


def test_a_page_that_is_behind_gets_a_whole_frame_and_so_does_a_move_from_python():
    table = kw.Table(kw.KingsWay.deal(3))
    browser = Browser(table)
    browser.click("move", "draw", serial=0)
    table.undo()
    table._handle_custom_msg({"command": "whole"}, [])
    assert browser.methods == ["update"] * 3
    assert browser.frame == frame(table)
