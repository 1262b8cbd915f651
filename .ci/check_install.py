"""Start the app with a command that ends in its flag for the port, and open pages on a phone.

The first argument is the folder to start in, and the second is "all" or one page's address.
"""

import sys
from pathlib import Path

from gamecalc.ui.router import SCREENS
from tests import serving

folder, wanted, *command = sys.argv[1:]
first, *others = SCREENS.values() if wanted == "all" else [SCREENS[wanted]]
with serving.app(command, cwd=Path(folder), PYTHONPATH="") as server, serving.chromium() as browser:
    page = browser.new_page(color_scheme="dark", viewport={"width": 390, "height": 844})
    serving.visit(page, f"{server.url}/{first.address}")
    for screen in (first, *others):
        if screen is not first:
            serving.go(page, f"/{screen.address}", screen.title)
        page.wait_for_selector(".js-plotly-plot, .gauge")
        serving.settle(page)
        assert not page.get_by_test_id("stException").count(), screen.address
        fits = page.get_by_test_id("stMain").evaluate(
            "main => main.scrollWidth <= main.clientWidth"
        )
        assert fits, f"{screen.address} scrolls sideways"
    background = page.get_by_test_id("stApp").evaluate(
        "app => getComputedStyle(app).backgroundColor"
    )
    assert background == "rgb(17, 22, 29)", "the theme did not apply"
print(f"Opened {wanted} with {Path(command[0]).name}")
