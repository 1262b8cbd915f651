"""The switch between a form and its formula. It changes the view, and never the formula."""

import streamlit as st

from gamecalc.scenario.workbench import Workbench
from gamecalc.ui.events import field
from gamecalc.ui.text import literal


def wants_formula(workbench: Workbench, name: str, *, fits_form: bool) -> bool:
    """Until the visitor chooses, a formula is shown only if the form can't show it."""
    chosen = workbench.view.show.get(name)
    return chosen == "formula" if chosen else not fits_form


def formula_switch(workbench: Workbench, name: str, heading: str, *, is_on: bool) -> None:
    def turn(on: bool) -> None:
        workbench.choose(name, "formula" if on else "form")

    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.markdown(f"**{literal(heading)}**", width="content")
        key = f"{workbench.calculator.name}:show:{name}"
        st.toggle("As a formula", is_on, **field(key, is_on, turn))
