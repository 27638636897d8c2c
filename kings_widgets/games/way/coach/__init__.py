"""The King's Way coach. Only ``solve`` sees the hidden cards."""

from kings_widgets.core.advice import Coach, by_playouts
from kings_widgets.games.way.coach.chains import representative
from kings_widgets.games.way.coach.ranking import choose
from kings_widgets.games.way.coach.reasons import hints
from kings_widgets.games.way.coach.sampling import ASSUMES, playouts
from kings_widgets.games.way.coach.solver import Solution, solve

__all__ = ["ASSUMES", "Solution", "choose", "hints", "playouts", "representative", "solve"]

COACH = Coach(
    lambda view, level, against: hints(view, level),
    choose,
    by_playouts(playouts),
    lambda against: ASSUMES,
    representative,
    # The player may remember the redealt cards, which a view doesn't hold.
    can_judge=lambda view: not (view.redealt and view.stock_size),
)
