"""Running the programs that a build needs."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

LINES_SHOWN = 12


def run(
    command: Sequence[str], folder: Path, failure: str, variables: Mapping[str, str] | None = None
) -> None:
    """Quiet unless it fails; then the error is ``failure`` and the program's last lines."""
    result = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", **(variables or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        lines = result.stdout.strip().splitlines()[-LINES_SHOWN:]
        raise OSError("\n  ".join([failure, *lines]))
