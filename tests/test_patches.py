"""A page that follows the patches ends up with the very frame that a reloaded one gets."""

import asyncio
import json
import random

import pytest

import kings_widgets as kw
from kings_widgets.table.rehearsal import IDLE_AFTER_SECONDS
from tests.helpers import frame


def patched(old, patch):
    if isinstance(patch, str):
        return patch
    if isinstance(patch, list):
        before = dict(enumerate(old))
        return [
            old[item] if isinstance(item, int) else patched(before.get(index), item)
            for index, item in enumerate(patch)
        ]
    if "is" in patch:
        return patch["is"]
    return old | {key: patched(old[key], part) for key, part in patch.items()}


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


def plain(shown):
    return shown | {"serial": 0}


@pytest.mark.parametrize(
    "make",
    [
        lambda: kw.Table(kw.KingsCorner.deal(3, players=3)),
        lambda: kw.Table(kw.KingsCorner.deal(3), opponents=None),
        lambda: kw.Table(kw.KingsWay.deal(3)),
        lambda: kw.lesson("corner/gaps"),
        lambda: kw.lesson("way/rules"),
    ],
)
def test_rehearsing_changes_nothing_but_how_soon_the_answer_comes(make):
    rehearsed, usual, dice = Browser(make()), Browser(make()), random.Random(2)
    others = [("undo",), ("hint",), ("uncover",), ("next",)]
    for _ in range(100):
        before = rehearsed.frame, len(rehearsed.methods)
        rehearsed.table._rehearse()
        assert (frame(rehearsed.table), len(rehearsed.methods)) == before
        request = dice.choice([("move", move) for move in usual.frame["legal"]] * 4 + others)
        rehearsed.click(*request)
        usual.click(*request)
        assert rehearsed.frame == frame(rehearsed.table)
        assert plain(rehearsed.frame) == plain(usual.frame)


def test_a_rehearsed_draw_is_shown_once_and_before_observers_hear_of_it():
    async def play():
        table = kw.Table(kw.KingsWay.deal(3))
        browser, heard = Browser(table), []
        table.observe(lambda change: heard.append(browser.frame["spoken"]), "game")
        await asyncio.sleep(2 * IDLE_AFTER_SECONDS)
        assert (heard, browser.methods, table.moves) == ([], [], [])
        browser.click("move", "draw")
        return heard, browser.methods, table.moves

    (spoken,), methods, moves = asyncio.run(play())
    assert spoken.startswith("You draw a card.")
    assert (methods, moves) == (["custom"], ["draw"])


def test_what_an_observer_does_follows_the_rehearsed_answer():
    table = kw.Table(kw.KingsWay.deal(3))
    browser = Browser(table)
    table.observe(lambda change: table.moves and table.undo(), "game")
    table._rehearse()
    browser.click("move", "draw")
    assert table.moves == []
    assert browser.frame == frame(table)
    assert len(browser.methods) == 2


@pytest.mark.parametrize("stale", [{"stamp": -1}, {"serial": 0}])
def test_a_page_that_is_behind_gets_no_rehearsed_answer(stale):
    browser = Browser(kw.Table(kw.KingsWay.deal(3)))
    browser.table._rehearse()
    browser.click("move", "draw", **stale)
    assert len(browser.methods) == 1
    assert browser.frame == frame(browser.table)


def test_the_tutor_asks_before_a_move_is_shown():
    game = kw.KingsCorner.setup(["5H", "3C 2D"], {"W": "6S"}, "QD")
    browser = Browser(kw.Table(game, tutor=True))
    browser.table._rehearse()
    browser.click("move", "pass")
    assert "Are you sure?" in browser.frame["notice"]
    assert len(browser.methods) == 1


def test_rehearsing_puts_nothing_on_an_assignments_record():
    table = kw.assignment(kw.Assignment("Day one", deals=[kw.KingsWay.deal(3)]))
    code = table.code
    assert frame(table)["legal"]
    table._rehearse()
    assert table.code == code


def test_python_has_the_move_before_the_kernel_rests(monkeypatch):
    browser, known = Browser(kw.Table(kw.KingsWay.deal(3))), []
    monkeypatch.setattr("time.sleep", lambda _: known.append(browser.table.moves))
    browser.table._rehearse()
    browser.click("move", "draw")
    browser.table.play("draw")
    assert known == [["draw"]]
