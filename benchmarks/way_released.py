"""The first release's expert, run from that release's own code in another process."""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE = "cc0ce98"
_PROGRAM = """
import json, sys
import kings_widgets as kw

assert kw.__file__.startswith(sys.argv[1]), kw.__file__
expert, cleared = kw.bot("expert"), []
for number in json.load(sys.stdin):
    game = kw.KingsWay.deal(number)
    while not game.is_over:
        game = game.play(expert(game.view()))
    cleared.append(game.cleared)
print(json.dumps(cleared))
"""


def cleared_by_released_expert(numbers: range) -> list[int]:
    command = ["git", "archive", RELEASE]
    archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
    with tempfile.TemporaryDirectory() as name, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        folder = str(Path(name).resolve())
        files.extractall(folder, filter="data")
        command = [sys.executable, "-c", _PROGRAM, folder]
        answer = subprocess.check_output(command, cwd=folder, input=str([*numbers]), text=True)
    return list(json.loads(answer))
