"""An editable grid that, like any other widget, only shows rows and reports changes to them."""

import zlib
from collections.abc import Callable, Mapping
from typing import Any, Literal

import pandas as pd
import streamlit as st

from gamecalc.ui.browser import mount
from gamecalc.ui.events import field, first_shown

Rows = list[list[Any]]
"""An empty cell is None."""


def grid_editor(
    name: str,
    rows: Rows,
    columns: Mapping[str, Any],
    on_edit: Callable[[Rows], object],
    dtypes: Mapping[str, str] | None = None,
    num_rows: Literal["dynamic", "add"] = "dynamic",
    **style: Any,
) -> None:
    """`columns` has each one's configuration. `dtypes` are for columns that may be empty.

    The grid keeps its first frame, and its focus, for as long as it is given back the rows that it
    reported. So keep rows that can't be used yet as a draft.
    """
    names, first = list(columns), first_shown(name, rows)

    def edited(state: Mapping[str, Any]) -> Rows:
        changed = [
            [
                state["edited_rows"].get(place, {}).get(n, cell)
                for n, cell in zip(names, row, strict=True)
            ]
            for place, row in enumerate(first)
            if place not in state["deleted_rows"]
        ]
        changed += [[added.get(n) for n in names] for added in state["added_rows"]]
        return [[None if cell == "" else cell for cell in row] for row in changed]

    mount("typing", f"typing-{zlib.crc32(name.encode())}")
    common = field(name, rows, on_edit, read=edited)
    st.data_editor(
        pd.DataFrame(first, columns=names).astype(dtypes or {}),
        column_config=columns,
        hide_index=True,
        **common,
        num_rows=num_rows,
        **style,
    )
