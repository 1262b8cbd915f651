"""Drive every page's widgets at random, through extremes, presets and tabs."""

import os
import random

import pytest

from gamecalc.ui.router import SCREENS
from tests.app.driving import checked, open_page, set_tab

STEPS = int(os.environ.get("RANDOM_USE_STEPS", "40"))
SEED = os.environ.get("RANDOM_USE_SEED", "0")
TEXTS = [
    *["", " ", "0", "3,2", "d6", "2d", "5d10>7", "d6 / 3", "3d6!kh1", "d1000 * d1000", "50d100"],
    *[
        '"<b>&',
        'bands(d6, "*a*", 3, 1, 5, "%{x}")',
        "show d2, d3 > 1",
        "show 0, 0",
        "show d4, d4, d4",
    ],
    *["n = 2 in 2..2; m = -3; (n)d6 + m", "1800,1\n1700,0,b", "game,won\n1,1\n1,0", '[White "a"]'],
]
KINDS = ["slider", "number_input", "selectbox", "multiselect", "toggle", "text_input", "text_area"]


def disturb(app, dice):
    widgets = [
        w for kind in (*KINDS, "button", "button_group") for w in app.get(kind) if not w.disabled
    ]
    widget = dice.choice(widgets)
    match widget.type:
        case "slider":
            widget.set_value(
                int(dice.choice([widget.min, widget.max, (widget.min + widget.max) // 2]))
            )
        case "number_input":
            value = dice.choice([-1, 0, 1, 2, 3, 5, 20, 100, 1_000, 10**9])
            value = value if widget.min is None else min(max(value, widget.min), widget.max)
            widget.set_value(
                int(value) if widget.proto.data_type == widget.proto.INT else float(value)
            )
        case "selectbox" if widget.options:
            widget.select_index(dice.randrange(len(widget.options)))
        case "multiselect":
            widget.set_value(widget.value[1:])
        case "toggle":
            widget.set_value(not widget.value)
        case "text_input" | "text_area":
            widget.set_value(dice.choice(TEXTS))
        case "button":
            widget.click()
        case "button_group":
            widget.set_value(dice.choice(widget.options))
    return f"{widget.type} {widget.label}"


@pytest.mark.parametrize("address", SCREENS)
def test_no_exception_appears(address, monkeypatch):
    monkeypatch.setenv("GAMECALC_BUDGET", "0.3")
    dice, app = random.Random(address + SEED), open_page(address)
    tabs = [tab.label for tab in app.tabs]
    tab, name = tabs[0], address.replace("_", "-")
    for _ in range(STEPS):
        print(tab, disturb(app, dice))
        if dice.random() < 0.4:
            tab = dice.choice(tabs)
        set_tab(app, address, tab)
        for folded in (f"{name}:advanced", "dice:builder", "share", "export", f"{name}:copy"):
            app.session_state[folded] = dice.random() < 0.6
        checked(app.run())
        if app.error and dice.random() < 0.7 and address not in ("playtest", "chess_event"):
            checked(next(button for button in app.button if button.label == "Reset").click().run())
