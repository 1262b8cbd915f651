"""Right answers that were worked out without gamecalc."""

import json
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parents[1]


def known(name: str) -> Any:
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))
