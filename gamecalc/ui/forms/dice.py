"""The dice lab's formula builder."""

from typing import Any

import streamlit as st

from gamecalc.dice.builder import Recipe
from gamecalc.ui.state import Inputs

_KEEPS = {"": "All dice", "kh": "The highest", "kl": "The lowest"}
_EXPLOSIONS = {"": "Nothing", "!": "Adds a die", "!!": "Adds to its die"}


def builder(inputs: Inputs) -> None:
    """Each change rewrites the formula."""

    def write() -> None:
        recipe = Recipe(*(st.session_state[f"recipe:{name}"] for name in Recipe._fields))
        inputs.replace({"formula": recipe.formula(), "overlay": inputs["overlay"]})

    def field(name: str) -> dict[str, Any]:
        return {"key": f"recipe:{name}", "on_change": write, "persist_state": "session"}

    usual = Recipe()
    with st.grid(2, min_column_width=125):
        st.number_input("How many dice", 1, 100, usual.dice, **field("dice"))
        st.number_input("Sides", 2, 100, usual.sides, **field("sides"))
        st.selectbox("Keep", list(_KEEPS), format_func=_KEEPS.__getitem__, **field("keep"))
        st.number_input(
            "How many to keep",
            1,
            100,
            disabled=not st.session_state["recipe:keep"],
            **field("kept"),
        )
        st.number_input(
            "Reroll once up to", 0, 100, help="0 for no reroll.", **field("reroll_up_to")
        )
        st.selectbox(
            "The top face",
            list(_EXPLOSIONS),
            format_func=_EXPLOSIONS.__getitem__,
            **field("explode"),
        )
        st.number_input(
            "Count dice from", 1, 100, None, placeholder="Add them up", **field("count_from")
        )
        st.number_input("Bonus", -100, 100, 0, **field("bonus"))
        st.number_input("Result needed", 0, 10_000, None, placeholder="None", **field("target"))
    st.button("Use this formula", on_click=write)
