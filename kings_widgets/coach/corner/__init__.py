"""The coach for Kings in the Corner. This module is a ``Coach``."""

from kings_widgets.coach.corner.bots import choose, hoarder
from kings_widgets.coach.corner.chances import ASSUMES, playouts
from kings_widgets.coach.corner.hinting import hints
from kings_widgets.coach.corner.lines import plan_turn, representative

__all__ = ["ASSUMES", "choose", "hints", "hoarder", "plan_turn", "playouts", "representative"]
