"""The site's two web pages: its root, and JupyterLite's own with our script added."""

import shutil
from pathlib import Path

from kings_widgets.hosts import launch
from kings_widgets.hosts.site.contents import OWN_FOLDER

TITLE = "Kings in the Corner and King's Way"
_START = f"lab/index.html?path={launch.START_PAGE}"
_SCRIPT = (
    f'<script src="../kings.js" data-start="{launch.START_PAGE}" '
    f'data-tables="tutorials {OWN_FOLDER}"></script>'
)
# JupyterLite's pages read the empty settings here, and fail without them.
_ROOT_PAGE = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{TITLE}</title>
<link rel="icon" href="lab/favicon.ico">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<script>if (location.protocol !== "file:") location.replace("{_START}");</script>
</head>
<body>
<p><a href="{_START}">Open the course</a>. It needs JavaScript, and it must come from a web server.
To preview it, run <code>python -m http.server</code> in its folder.</p>
</body>
</html>
"""


def write(site: Path) -> None:
    (site / "index.html").write_text(_ROOT_PAGE, encoding="utf-8")
    shutil.copyfile(Path(__file__).with_name("page.js"), site / "kings.js")
    app = site / "lab" / "index.html"
    page = app.read_text(encoding="utf-8").replace("</head>", f"{_SCRIPT}</head>", 1)
    app.write_text(page, encoding="utf-8")
