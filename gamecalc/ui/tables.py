"""Showing a table, with its download."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from gamecalc import export
from gamecalc.formatting import Kind, show
from gamecalc.report import Column, Result, Table
from gamecalc.ui.text import literal, shortened

_MOST_ROWS = 5_000
_FORMATS = {Kind.CHANCE: ("%.2f%%", 100), Kind.NUMBER: ("%,.2f", 1), Kind.WHOLE: ("%.0f", 1)}
_LONGEST_CELL = 200
_ROWS_IN_VIEW = 12


def csv_bytes(table: Table) -> bytes:
    return export.to_csv(table).encode("utf-8-sig")  # without the mark, Excel guesses the encoding


def relabeled(table: Table, labels: Mapping[Any, str]) -> Table:
    """With words in place of the names in its first column."""
    return Table(table.title, table.columns, [(labels[name], *rest) for name, *rest in table.rows])


def show_table(
    table: Table, key: str, *, shown: Table | None = None, workbook: Result | None = None
) -> None:
    """`shown` is the same table in a designer's words, where the download has field names."""
    downloads: dict[str, Callable[[], bytes]] = {"CSV": partial(csv_bytes, table)}
    if workbook:
        downloads["XLSX"] = partial(export.to_xlsx, workbook)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{literal(table.title)}**", width="content")
        for kind, contents in downloads.items():
            st.download_button(
                kind,
                contents,
                f"{key.replace(':', '-')}.{kind.lower()}",
                key=f"download:{key}:{kind}",
                icon=":material/download:",
                type="tertiary",
                on_click="ignore",
            )
    grid(shown or table)


def grid(table: Table) -> None:
    rows = table.rows[:_MOST_ROWS]
    if not rows:
        st.caption("No rows.")
        return
    columns, config = {}, {}
    for place, (column, values) in enumerate(
        zip(table.columns, zip(*rows, strict=True), strict=True)
    ):
        columns[str(place)], config[str(place)] = _displayed(column, values)
    st.dataframe(
        pd.DataFrame(columns),
        column_config=config,
        hide_index=True,
        height="content" if len(rows) <= _ROWS_IN_VIEW else 35 * _ROWS_IN_VIEW,
        placeholder="–",
        alt=table.title,
    )
    if len(table.rows) > len(rows):
        st.caption(
            f"The first {len(rows):,} of {len(table.rows):,} rows. The download has them all."
        )


def _displayed(column: Column, values: Sequence[Any]) -> tuple[Any, Any]:
    """Numbers, which sort by size, unless a fixed format would misstate one. Then our own words."""
    _, label, kind = column
    if kind in _FORMATS:
        pattern, scale = _FORMATS[kind]
        unscaled = np.array(values, dtype=float)
        numbers = unscaled * scale
        tiny = (numbers != 0) & (np.abs(numbers) < 0.01)
        nearly_sure = (kind is Kind.CHANCE) & (numbers > 99.99) & (unscaled < 1)
        if not (tiny | nearly_sure | (np.abs(numbers) > 1e12)).any():
            if kind is Kind.NUMBER and not np.nan_to_num(numbers % 1).any():
                pattern = "%,d"
            return numbers, st.column_config.NumberColumn(label, format=pattern)
    words = [shortened(show(value, kind), _LONGEST_CELL) for value in values]
    if kind.is_numeric or kind is Kind.COUNT:
        width = max(map(len, words))  # padded with figure spaces, so that they too sort by size
        padded = [word.rjust(width, "\u2007") for word in words]
        return padded, st.column_config.Column(label, alignment="right")
    return words, st.column_config.Column(label)
