"""The first release had a notebook for each thing on the map, and links to them still work."""

_TUTORIALS = (
    *("corner/rules", "corner/mix-ups", "corner/pile-mix-ups", "corner/turn-mix-ups"),
    *("corner/gaps", "corner/gap-choices", "corner/going-out", "corner/holding-back"),
    *("corner/graduation", "way/rules", "way/mix-ups", "way/redeal", "way/chains"),
    *("way/columns", "way/aces", "way/graduation", "puzzles", "practice"),
)
LAUNCHERS = {
    f"tutorials/{number:02}-{item.replace('/', '-')}.ipynb": item
    for number, item in enumerate(_TUTORIALS, start=1)
}
ITEMS = LAUNCHERS | {
    "tutorials/00-start.ipynb": "",
    "notebooks/play-kings-in-the-corner.ipynb": "corner/play",
    "notebooks/play-kings-way.ipynb": "way/play",
    "notebooks/hint-explorer.ipynb": "corner/explorer",
    "seeds/kings-in-the-corner.ipynb": "corner/rule-sheet",
    "seeds/kings-way.ipynb": "way/rule-sheet",
}
