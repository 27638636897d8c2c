"""``python -m kings_widgets``, for a machine where ``kings`` is not on the PATH."""

from kings_widgets.cli import main

if __name__ == "__main__":
    main(prog_name="kings")
