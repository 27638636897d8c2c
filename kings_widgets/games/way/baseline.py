"""The plain way to play."""

from kings_widgets.core.moves import Move
from kings_widgets.games.way.view import WayView


def tallest_column(view: WayView) -> Move:
    """Take a card from the tallest column that has one to give; else set aside, draw or redeal."""
    moves = view.legal_moves()
    takes = [move for move in moves if move.target == "waste"]
    return max(takes, key=lambda move: view.heights[int(move.source) - 1], default=moves[0])
