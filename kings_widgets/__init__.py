"""Learn Kings in the Corner and King's Way on live card tables in Jupyter."""

from kings_widgets.course.catalog import lessons
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.moves import IllegalMove
from kings_widgets.games.way.position import KingsWay
from kings_widgets.table.free_play import Table
from kings_widgets.table.lesson_table import lesson

__version__ = "0.1.0"
__all__ = ["IllegalMove", "KingsCorner", "KingsWay", "Table", "lesson", "lessons"]
