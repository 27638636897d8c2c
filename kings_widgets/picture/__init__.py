"""Scenes, card art and static SVG. Knows no game."""
