"""A folder for each game. Importing this registers them, in the order of the course."""

from kings_widgets.core.game import register
from kings_widgets.games.corner.game import CORNER
from kings_widgets.games.way.game import WAY

register(CORNER)
register(WAY)
