"""Where a page's data comes from. It lives in the visitor's session, and nowhere else."""

import os
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gamecalc.tables.text import Limits
from gamecalc.ui.text import literal, shortened
from gamecalc.ui.widgets import view_picker

T = TypeVar("T")

_DEFAULT_ROWS = 200_000


class Data(NamedTuple):
    contents: bytes
    is_example: bool


def limits() -> Limits:
    rows = os.environ.get("GAMECALC_MAX_ROWS", "")
    return Limits(
        st.get_option("server.maxUploadSize"), int(rows) if rows.isdecimal() else _DEFAULT_ROWS
    )


def pick_data(
    key: str, example: Callable[[], str], formats: str, headers: list[str], wide: DeltaGenerator
) -> Data | None:
    """None until the chosen source has something in it. Rows are typed in the `wide` container."""
    sources = {"example": "Example", "upload": "Upload", "paste": "Paste", "type": "Type"}
    if st.context.is_embedded:
        del sources["upload"]  # refused from inside another site's frame
    source = view_picker(f"{key}:source", sources, "Data")
    if source == "example":
        return Data(example().encode(), is_example=True)
    if source == "upload":
        return _uploaded(key, formats)
    if source == "paste":
        hint = "\t".join(headers)
        text = st.text_area(
            "Cells or text",
            placeholder=hint,
            height=200,
            key=f"{key}:paste",
            persist_state="session",
        )
        contents = text.encode(errors="replace") if text.strip() else b""
    else:
        with wide:
            contents = _typed(key, headers)
    return Data(contents, is_example=False) if contents else None


def _uploaded(key: str, formats: str) -> Data | None:
    """The uploader forgets its file when the visitor looks at another page, so it is held here."""
    state, widget, held = st.session_state, f"{key}:upload", f"{key}:held"

    def hold() -> None:
        state[held] = state[widget] and (state[widget].name, state[widget].getvalue())

    explained = "It stays in memory for this visit, and is never saved or shown to anyone else."
    upload = st.file_uploader(formats, key=widget, on_change=hold, help=explained)
    if not state.get(held):
        return None
    name, contents = state[held]
    if not upload:
        st.button(f"Remove {literal(shortened(name, 24))}", icon=":material/close:", on_click=hold)
    return Data(contents, is_example=False)


def _typed(key: str, headers: list[str]) -> bytes:
    """The editor's frame must not change under it, so its rows are fed back only on return."""
    editor, start, latest = f"{key}:editor", f"{key}:typed:start", f"{key}:typed"
    if editor not in st.session_state or start not in st.session_state:
        blank = pd.DataFrame("", index=range(6), columns=headers)
        st.session_state[start] = st.session_state.get(latest, blank)
    frame = st.data_editor(
        st.session_state[start],
        num_rows="dynamic",
        hide_index=True,
        key=editor,
        placeholder="",
        alt="Your rows",
    )
    st.session_state[latest] = frame = frame.fillna("").reset_index(drop=True)
    return (
        frame.to_csv(index=False).encode(errors="replace") if (frame != "").any(axis=None) else b""
    )


def per_visitor(slot: str, key: Hashable, compute: Callable[[], T]) -> T:
    """The last value computed for this slot, in this session alone."""
    if slot not in st.session_state or st.session_state[slot][0] != key:
        st.session_state.pop(slot, None)
        st.session_state[slot] = key, compute()
    value: T = st.session_state[slot][1]
    return value


def example_badge(data: Data) -> None:
    with st.container():
        if data.is_example:
            st.badge("Simulated example, not real games", icon=":material/science:", color="orange")
