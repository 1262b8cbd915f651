"""Start the app with a command that ends in its flag for the port, and open every page."""

import sys
from pathlib import Path

from gamecalc.ui.router import SCREENS
from tests import serving

folder, *command = sys.argv[1:]
with serving.app(command, cwd=Path(folder), PYTHONPATH="") as server, serving.chromium() as browser:
    page = browser.new_context(color_scheme="dark").new_page()
    for address, screen in SCREENS.items():
        serving.visit(page, f"{server.url}/{address}").wait_for_selector(".js-plotly-plot, .gauge")
        assert page.locator("h1").inner_text() == screen.title
        assert not page.get_by_test_id("stException").count(), address
    background = page.get_by_test_id("stApp").evaluate(
        "app => getComputedStyle(app).backgroundColor"
    )
    assert background == "rgb(17, 22, 29)", "the theme did not apply"
print(f"{len(SCREENS)} pages opened with {Path(command[0]).name}")
