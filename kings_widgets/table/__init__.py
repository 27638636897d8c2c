"""The live table: history, saved games and the widgets."""
