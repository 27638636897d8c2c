"""Runs in Pyodide as the site is built, and compiles the modules that every visit imports.

Compiling them is most of the time that Python takes to start. Only Pyodide's own version of
Python can do it. The first archive is the standard library, and the second is ours.
"""

import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # No source is there to compare with.
# Parts of Python's library for a terminal, a server or a test run, and slow twins of built-ins.
_NO_USE_HERE = {
    *("_pyrepl", "bdb", "cProfile", "curses", "dbm", "doctest", "ftplib", "http", "imaplib"),
    *("multiprocessing", "optparse", "pdb", "pickletools", "poplib", "profile", "pstats"),
    *("pydoc", "smtplib", "sqlite3", "trace", "unittest", "wsgiref", "xmlrpc"),
    *("_pydatetime", "_pydecimal", "_pyio"),
}


def _rehearse(ours: Path, libraries: list[Path]) -> None:
    zipfile.ZipFile(ours).extractall("/app")
    sys.path += ["/app", *map(str, libraries)]
    import kings_widgets.hosts.browser  # noqa: F401
    from kings_widgets.app.course import Course
    from kings_widgets.course.record import Record

    course = Course(Record())
    for address in course.items:
        course.do("open", address)


def _compile(archive: Path, modules: set[str]) -> None:
    with zipfile.ZipFile(archive) as source:
        contents = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(archive, "w") as target:
        for name, data in contents.items():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if module.partition(".")[0] in _NO_USE_HERE - modules:
                continue
            if name.endswith(".py") and module in modules:
                keeps_docstrings = module.startswith(("kings_widgets", "_pyodide", "pyodide"))
                level = 0 if keeps_docstrings else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    _, ours, *libraries = archives = sorted(Path("/tmp").glob("*.zip"))
    _rehearse(ours, libraries)
    imported = set(sys.modules)
    for each in archives:
        _compile(each, imported)
