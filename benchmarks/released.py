"""The expert of an earlier release, as a bot. It runs from git, in a process of its own."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kings_widgets.core.protocol import Position

RELEASE = "cc0ce98"
_SERVER = """
import json, sys
import kings_widgets as kw
for line in sys.stdin:
    game, fields = json.loads(line)
    print(kw.bot("expert")(getattr(kw, game).setup(**fields).view()), flush=True)
"""


@contextmanager
def released_expert() -> Iterator[Callable[[Position], str]]:
    """It is handed a position, and is shown only the view."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        command, pipe = [sys.executable, "-c", _SERVER], subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:

            def move(game: Position) -> str:
                assert process.stdin
                assert process.stdout
                line = json.dumps([type(game).__name__, game.to_dict()])
                print(line, file=process.stdin, flush=True)
                return str(process.stdout.readline()).strip()

            yield move
