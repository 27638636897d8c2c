import json

import kings_widgets as kw
from tests.helpers import click, frame


def applied(change, old):
    """What the page does with a patch."""
    if change is None:
        return old
    if isinstance(change, list):
        return change[0]
    if "fields" in change:
        return {key: applied(each, old.get(key)) for key, each in change["fields"].items()}
    old = [*old, *[None] * len(change["items"])]
    return [old[c] if type(c) is int else applied(c, old[i]) for i, c in enumerate(change["items"])]


def test_the_patch_that_answers_a_click_rebuilds_the_frame_and_is_smaller():
    table, sent = kw.Table(kw.KingsWay.deal(7)), []
    table.send = lambda message: sent.append(json.dumps(message))
    while not table.game.is_over:
        before = frame(table)
        click(table, "move", table.game.legal_moves()[0])
        assert applied(json.loads(sent[-1])["patch"], before) == frame(table)
        assert len(sent[-1]) < 0.6 * len(table._frame)
