"""The coach for Kings in the Corner."""

from kings_widgets.core.advice import Coach, by_playouts
from kings_widgets.games.corner.coach.bots import choose, hoarder
from kings_widgets.games.corner.coach.chances import ASSUMES, playouts
from kings_widgets.games.corner.coach.habits import HABITS, habit_missed
from kings_widgets.games.corner.coach.hinting import hints
from kings_widgets.games.corner.coach.lines import plan_turn, representative
from kings_widgets.games.corner.coach.planning import misses_going_out

__all__ = ["ASSUMES", "choose", "hints", "hoarder", "plan_turn", "playouts", "representative"]

COACH = Coach(
    hints,
    choose,
    by_playouts(playouts),
    lambda against: ASSUMES,
    representative,
    misses_going_out,
    shows_plans=True,
    habits=HABITS,
    habit_missed=habit_missed,
)
