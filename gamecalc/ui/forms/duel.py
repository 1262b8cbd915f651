"""A fighter's damage: a simple form for a d20 attack, or any formula."""

import streamlit as st

from gamecalc.dice.builder import d20_damage, with_d20_damage
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.widgets import bound

_LABELS = {"bonus": "To-hit bonus", "armor": "Target's armor", "attacks": "Attacks"}


def damage(page: CalculatorPage, side: str) -> None:
    inputs, name = page.inputs, f"{side}_damage"
    dice = d20_damage(inputs[name])
    mode, dice_key = f"duel:{side}:as formula", f"duel:{side}:dice"

    def write(dice: str) -> None:
        inputs.update({name: with_d20_damage(inputs[name], dice)})

    def switch() -> None:
        st.session_state[f"{mode}:wanted"] = st.session_state[mode]
        if dice is None and not st.session_state[mode]:
            write("d8 + 3")

    as_formula = dice is None or st.session_state.get(f"{mode}:wanted", False)
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.markdown(f"**{side.upper()}'s attack**", width="content")
        explained = "Switching this off replaces your own formula with a d20 attack."
        st.toggle(
            "As a formula",
            as_formula,
            key=bound(mode, as_formula),
            on_change=switch,
            help=explained,
        )
    if as_formula:
        page.widgets(name)
        page.constants(f"{side}.", typed=True)
        return
    with st.grid(2, min_column_width=125):
        page.named_constants({f"{side}.{constant}": label for constant, label in _LABELS.items()})
        st.text_input(
            "Damage dice",
            dice,
            key=bound(dice_key, dice),
            on_change=lambda: write(st.session_state[dice_key]),
            help="For each hit. A 20 always hits, and a 1 never does.",
        )
