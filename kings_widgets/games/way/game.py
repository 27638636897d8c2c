"""King's Way, as the rest of the project sees it."""

from importlib import import_module

from kings_widgets import shipped
from kings_widgets.core.game import Game
from kings_widgets.games.way.baseline import tallest_column
from kings_widgets.games.way.drills import DRILLS
from kings_widgets.games.way.editing import EDITING
from kings_widgets.games.way.goals import GOALS
from kings_widgets.games.way.position import KingsWay
from kings_widgets.games.way.puzzles import PUZZLES, is_winnable
from kings_widgets.games.way.rules import RULES

_NOTEBOOKS = {
    "way/rules": "10-way-rules.ipynb",
    "way/mix-ups": "11-way-mix-ups.ipynb",
    "way/redeal": "12-way-redeal.ipynb",
    "way/chains": "13-way-chains.ipynb",
    "way/columns": "14-way-columns.ipynb",
    "way/aces": "15-way-aces.ipynb",
    "way/graduation": "16-way-graduation.ipynb",
}
WAY = Game(
    position=KingsWay,
    rules=RULES,
    coach=lambda: import_module(f"{__package__}.coach").COACH,
    goals=GOALS,
    lessons=shipped.lessons(__file__, _NOTEBOOKS),
    notebooks=_NOTEBOOKS,
    drills=DRILLS,
    puzzles=PUZZLES,
    editing=EDITING,
    seats=range(1, 2),
    baseline=tallest_column,
    is_winnable=is_winnable,
    rule_card=("kings-way", KingsWay.deal(10).play("draw")),
)
