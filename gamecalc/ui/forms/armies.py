"""The battle page's army tables."""

from functools import partial

import pandas as pd
import streamlit as st

from gamecalc.calculators.battle import army_inputs
from gamecalc.combat.armies import Army, Unit
from gamecalc.combat.battle import MAX_UNITS
from gamecalc.formatting import listed
from gamecalc.ui.state import Inputs
from gamecalc.ui.text import literal

_WRITTEN = ("attackers", "defenders", "round")
_DIRECTIONS = {True: "That number or less", False: "That or more"}


def army_tables(inputs: Inputs, armies: tuple[Army, Army]) -> None:
    """An editor keeps its first frame until the inputs change by some other route."""
    state = st.session_state
    current = [inputs[name] for name in _WRITTEN]
    if (
        state.get("armies:written") != current
        or f"armies:{state['armies:revision']}:0" not in state
    ):
        state["armies:revision"] = state.get("armies:revision", 0) + 1
        state["armies:start"] = state["armies:edited"] = armies
    start = state["armies:start"]
    key = f"armies:{state['armies:revision']}"
    tables = st.container()
    or_less = st.segmented_control(
        "A die hits on",
        list(_DIRECTIONS),
        default=start[0][0].or_less,
        format_func=_DIRECTIONS.__getitem__,
        required=True,
        key=f"{key}:direction",
    )
    with tables:
        edited = tuple(
            _editor(f"{key}:{side}", army, side, bool(or_less)) for side, army in enumerate(start)
        )
        st.caption("Units are lost from the top row down. A row counts once it is complete.")
    if not all(edited):
        st.warning("Each army needs a complete row. Until then, the results are for the last ones.")
    elif edited != state["armies:edited"]:
        state["armies:edited"] = edited
        inputs.update(army_inputs(*edited))
    if past_the_top := [u.name for army in edited for u in army if u.hits_on > u.sides]:
        st.warning(literal(f"{listed(past_the_top)}: Hits on is above the die's top face."))
    state["armies:written"] = [inputs[name] for name in _WRITTEN]


def _editor(key: str, army: Army, side: int, or_less: bool) -> Army:
    title = ("Attackers", "Defenders")[side]
    whole = partial(st.column_config.NumberColumn, step=1, max_value=MAX_UNITS)
    columns = {
        "name": st.column_config.TextColumn(title, default="Unit", max_chars=30, width=92),
        "number": whole("Count", min_value=0, default=1, width=70),
        "sides": whole("Die", min_value=2, default=6, format="d%d", width=54),
        "hits_on": whole("Hits on", min_value=0, default=2, width=76),
    }
    frame = pd.DataFrame(army)[list(columns)]
    rows = st.data_editor(
        frame, column_config=columns, num_rows="dynamic", hide_index=True, key=key, alt=title
    )
    complete = rows.fillna({"name": ""}).dropna().to_numpy()
    return [
        Unit(str(name), int(n), int(sides), int(hits), or_less) for name, n, sides, hits in complete
    ]
