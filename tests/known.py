"""Right answers that were worked out without gamecalc."""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parents[1]


def known(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))
