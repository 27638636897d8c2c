"""The public address of the Kings in the Corner coach, which lives in its game's folder."""

from kings_widgets.games.corner.coach import *  # noqa: F403
from kings_widgets.games.corner.coach import __all__ as __all__
