"""The expert's weights. Written by ``python -m scripts.fit_way``."""

WEIGHTS = {
    "take at height 1": 0.2,
    "take at height 2": 0.4,
    "take at height 3": 0.6,
    "take at height 4": 0.8,
    "take at height 5": 1.0,
    "ace earns a card": 0.3,
}
