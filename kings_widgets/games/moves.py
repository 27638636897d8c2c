"""The first release's address of these names, which its README showed."""

from kings_widgets.core.moves import IllegalMove, Move

__all__ = ["IllegalMove", "Move"]
