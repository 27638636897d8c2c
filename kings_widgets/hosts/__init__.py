"""Where the app runs: the widget, the files behind it, the launchers and the static site."""
