"""Draw the site's icon from the cards' own crown: python -m scripts.icon"""

from kings_widgets.picture.art import PARTS
from kings_widgets.picture.svg import FELT
from tests.browser.lab import chromium

# The crown stays inside the middle, since a phone may crop an icon to a circle.
ICON = f"""<body style="margin:0"><svg viewBox="-40 -39 80 80" style="background:{FELT}">
<g fill="#ffd45e">{PARTS["crown"]}</g></svg>"""

if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 512, "height": 512})
        page.set_content(ICON)
        page.screenshot(path="kings_widgets/hosts/site/icon.png")
