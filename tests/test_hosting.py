import os
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from kings_widgets.cli import main
from kings_widgets.hosting import START_PAGE, links
from tests.helpers import ROOT


def test_learn_keeps_edits_and_reset_backs_them_up(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    course = tmp_path / "course"

    def learn(*flags):
        return CliRunner().invoke(main, ["learn", str(course), "--no-launch", *flags]).output

    learn()
    (course / START_PAGE).write_text("mine")
    assert "Kept 1 changed file" in learn()
    assert (course / START_PAGE).read_text() == "mine"
    assert "1 file written" in learn("--reset")
    assert (course / START_PAGE).read_bytes() == (ROOT / START_PAGE).read_bytes()
    assert (course / "backup-1" / START_PAGE).read_text() == "mine"


def test_the_wheel_holds_the_course_and_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = (
        "import kings_widgets as kw; from kings_widgets.cli import main\n"
        "print(kw.__file__, len(kw.puzzles()), len(kw.lessons()))\n"
        "main(['learn', 'course', '--no-launch'])"
    )
    settings = {"PYTHONPATH": "site", "LC_ALL": "C", "PYTHONUTF8": "0", "JUPYTER_DATA_DIR": "data"}
    run = [sys.executable, "-c", script]
    output = subprocess.check_output(run, cwd=tmp_path, env=os.environ | settings, text=True)
    assert str(tmp_path / "site") in output
    assert " 240 17\n" in output
    assert (tmp_path / "course" / START_PAGE).exists()


@pytest.mark.parametrize(
    "url",
    ["https://github.com/OWNER/REPO.git", "git@github.com:OWNER/REPO", "github.com/OWNER/REPO/"],
)
def test_links(url):
    made = links(url, hub="hub.example.org/hub/")
    assert made["Binder"].endswith("/v2/gh/OWNER/REPO/main?labpath=tutorials%2F00-start.ipynb")
    assert made["JupyterHub"].startswith("https://hub.example.org/hub/user-redirect/git-pull?repo=")


@pytest.mark.parametrize("url", ["nonsense", "https://example.org", "https://a:b@example.org/x"])
def test_a_bad_address_is_refused(url):
    with pytest.raises(ValueError, match=r"address|no repository"):
        links(url)
