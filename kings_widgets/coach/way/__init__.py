"""The King's Way coach. Only ``solve`` sees the hidden cards."""

from kings_widgets.coach.way.chains import representative
from kings_widgets.coach.way.ranking import choose
from kings_widgets.coach.way.reasons import hints
from kings_widgets.coach.way.sampling import ASSUMES, playouts
from kings_widgets.coach.way.solver import Solution, solve

__all__ = ["ASSUMES", "Solution", "choose", "hints", "playouts", "representative", "solve"]
