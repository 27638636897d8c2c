"""The public address of the King's Way coach, which lives in its game's folder."""

from kings_widgets.games.way.coach import *  # noqa: F403
from kings_widgets.games.way.coach import __all__ as __all__
