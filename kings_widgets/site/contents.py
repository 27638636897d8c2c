"""The files that a learner sees: the course, and a notebook for each of a teacher's lessons."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kings_widgets import hosting
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.handin import MAX_TITLE, clean_text
from kings_widgets.course.lesson import step_picture
from kings_widgets.course.progress import BROWSER_FOLDER
from kings_widgets.site.lessons import Material

OWN_FOLDER = "lessons"
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_ON_THIS_SITE = "A table takes a little while to start. Your progress is kept in this browser."
_ABOUT_PROGRESS = """# Your progress

The tables keep your progress and your assignments in this folder. It lives in this browser and
nowhere else. To start the course again, delete `progress.json`.
"""

Notebook = dict[str, Any]


def as_text(title: str) -> str:
    """Markdown that shows just these characters."""

    def escaped(character: str) -> str:
        if character.isalnum() or character == " ":
            return character
        entity = f"&#{ord(character)};"
        # Math is looked for after the Markdown is rendered, but never across elements.
        return f"<span>{entity}</span>" if character in "$\\" else entity

    return "".join(map(escaped, clean_text(title, MAX_TITLE)))


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _write(path: Path, notebook: Notebook) -> None:
    notebook["metadata"]["kernelspec"] = _KERNEL
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # Or the stored pictures would not show.
    path.write_text(json.dumps(notebook), encoding="utf-8")


def _markdown(name: str, text: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": text}


def _lesson_notebook(name: str, text: str) -> Notebook:
    # The notebook holds the lesson, since a kernel can't read the site's files on every host.
    code = (
        "# This cell sets up the table.\nimport kings_widgets as kw\n"
        "from kings_widgets.course.reader import read_lesson\n\n"
        f"kw.lesson(read_lesson({text!r}, {name!r}))"
    )
    hidden = {"jupyter": {"source_hidden": True}}
    table = {"cell_type": "code", "id": "table", "metadata": hidden, "source": code}
    cells = [_markdown("intro", "**To play, choose Run ▸ Run All Cells.**"), table]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def _write_material(material: Material, path: Path) -> None:
    """Always a new notebook: no code or output from a file that was given is trusted."""
    if isinstance(material.content, Assignment):
        material.content.write_notebook(path)
        notebook, lesson = _read(path), material.content._parts[0]
    else:
        notebook, lesson = _lesson_notebook(material.content.name, material.text), material.content
    cells = notebook["cells"]
    picture = {"image/svg+xml": step_picture(lesson.steps[0]), "text/plain": "The first table"}
    table = next(cell for cell in cells if cell["cell_type"] == "code")
    table["execution_count"] = None
    table["outputs"] = [{"output_type": "display_data", "data": picture, "metadata": {}}]
    cells[0]["source"] = f"## {as_text(material.content.title)}\n\n{''.join(cells[0]['source'])}"
    cells.append(_markdown("way-back", f"[Start page](../{hosting.START_PAGE})"))
    _write(path, notebook)


def _add_to_start_page(path: Path, materials: Sequence[Material]) -> None:
    start = _read(path)
    cells = start["cells"]
    cells[0]["source"] = f"{''.join(cells[0]['source'])} {_ON_THIS_SITE}"
    if materials:
        links = [f"- [{as_text(w.content.title)}](../{OWN_FOLDER}/{w.notebook})" for w in materials]
        # First, where a student who was sent here will see it without scrolling.
        cells.insert(0, _markdown("own", "\n".join(["### From your teacher", "", *links])))
    _write(path, start)


def write(folder: Path, materials: Sequence[Material]) -> None:
    for path in hosting.unpack(folder).written:
        if path.suffix == ".ipynb":
            _write(path, _read(path))
    # A folder that comes with the site can't be deleted from under a running kernel.
    (folder / BROWSER_FOLDER).mkdir()
    (folder / BROWSER_FOLDER / "about.md").write_text(_ABOUT_PROGRESS, encoding="utf-8")
    for material in materials:
        (folder / OWN_FOLDER).mkdir(exist_ok=True)
        _write_material(material, folder / OWN_FOLDER / material.notebook)
    _add_to_start_page(folder / hosting.START_PAGE, materials)
