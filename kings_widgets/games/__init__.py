"""The rules of each game, and how each looks. No widgets and no I/O."""
