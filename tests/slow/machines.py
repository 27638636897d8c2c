"""Clean places to install the project in, as on someone else's machine."""

import os
import re
import shutil
import subprocess
from importlib.resources import files

from tests.helpers import ROOT

LEFT_OUT = shutil.ignore_patterns(".git", ".venv", "node_modules", ".*_cache", "__pycache__")


def run(*command, **options):
    result = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def fresh_clone(folder):
    """A repository of the files as they are now, with none that git ignores."""
    shutil.copytree(ROOT, folder, ignore=LEFT_OUT)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "-A"], [*author, "commit", "-m", "Copy"], ["clean", "-fdx"]):
        run("git", *step, cwd=folder)
    return folder


def new_environment(python, folder):
    """Gives its folder of programs."""
    run(python, "-m", "venv", folder)
    return folder / "bin"


def only_on_path(programs, *borrowed):
    """A PATH with no Node on it: the environment's programs, and the named ones of this machine."""
    for name in borrowed:
        (programs / name).symlink_to(shutil.which(name))
    return os.fspath(programs)


def binders_own(*packages):
    """The versions that repo2docker puts in an image for Python 3.11 before it reads binder/."""
    lock = files("repo2docker") / "buildpacks/conda/environment.py-3.11-linux-64.lock"
    text = lock.read_text(encoding="utf-8")
    return [name + "==" + re.search(rf"/{name}-([\d.]+)-", text)[1] for name in packages]
