"""Showing a table, with its download."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from gamecalc import export
from gamecalc.formatting import Kind, show
from gamecalc.report import Result, Table
from gamecalc.ui.text import literal, shortened

_MOST_ROWS = 5_000
_MOST_SORTABLE_CELLS = 3_000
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
    names = [str(place) for place in range(len(table.columns))]
    kinds = [column.kind for column in table.columns]
    texts = [
        [shortened(show(v, k), _LONGEST_CELL) for v, k in zip(row, kinds, strict=True)]
        for row in rows
    ]
    config = {
        name: st.column_config.Column(
            label, alignment="right" if kind.is_numeric or kind is Kind.COUNT else "left"
        )
        for name, (_, label, kind) in zip(names, table.columns, strict=True)
    }
    st.dataframe(
        _sortable(rows, texts, kinds, names)
        if len(rows) * len(kinds) <= _MOST_SORTABLE_CELLS
        else pd.DataFrame(texts, columns=names),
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


def _sortable(rows: Any, texts: list[list[str]], kinds: list[Kind], names: list[str]) -> Any:
    """Numbers underneath, so that a column sorts by size, and our own words for them on top."""
    columns, formats = {}, {}
    for name, kind, values, words in zip(
        names, kinds, zip(*rows, strict=True), zip(*texts, strict=True), strict=True
    ):
        if kind.is_numeric:
            numbers = [None if value is None else float(value) for value in values]
            columns[name] = pd.Series(numbers, dtype=float)
            formats[name] = dict(zip(numbers, words, strict=True)).get
        else:
            columns[name] = pd.Series(words)
    return pd.DataFrame(columns).style.format(formats, na_rep="–")  # type: ignore[arg-type]
