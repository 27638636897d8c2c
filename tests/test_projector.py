"""A student's game on the projector stays the student's."""

import pytest

import kings_widgets as kw
from kings_widgets.app.presenter import Presenter
from kings_widgets.core.game import baseline
from tests.helpers import board, click, frame, panel


@pytest.fixture(params=[kw.KingsCorner.deal(7), kw.KingsWay.deal(7)], ids=["corner", "way"])
def presenter(request):
    table = kw.assignment(kw.Assignment("Day", deals=[request.param]))
    table.name = "Ana"
    for _ in range(6):
        table.play(baseline(table.game.view()))
    return Presenter(kw.report(table.code))


def test_forward_stops_where_the_student_did(presenter):
    moves = board(presenter).history.moves
    click(presenter, "forward")
    assert f"Move 1 of {len(moves)}" in panel(presenter)
    assert ("Ana draws" in panel(presenter), "Player 1" in str(frame(presenter))) == (True, False)
    for _ in range(len(moves) + 3):
        click(presenter, "forward")
    assert board(presenter).history[1:] == (moves, len(moves))
    assert "Ana stopped here" in panel(presenter)
    click(presenter, "ask")
    assert click(presenter, "ask").startswith("The coach says")


@pytest.mark.parametrize("way_back", ["back", "return"])
def test_a_suggestion_is_a_side_line(presenter, way_back):
    table = board(presenter)
    moves = table.history.moves
    while len(table.position.legal_moves()) < 2:
        click(presenter, "forward")
    at = table.history.cursor
    click(presenter, "move", next(m for m in table.position.legal_moves() if m != moves[at]))
    assert (table.names[0], "side line" in panel(presenter)) == ("The class", True)
    click(presenter, way_back)
    assert (table.names[0], *table.history[1:]) == ("Ana", moves, at)
    click(presenter, "move", moves[at])
    assert (table.names[0], *table.history[1:]) == ("Ana", moves, at + 1)


def test_a_suggestion_leaves_a_lessons_solution_too():
    presenter = Presenter("corner/gaps")
    moves = board(presenter).history.moves
    click(presenter, "move", "pass")
    click(presenter, "back")
    assert board(presenter).history.moves == moves != ()
