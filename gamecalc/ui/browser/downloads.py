"""Download buttons.

Streamlit's own gives a stale file, or none, to someone who types a value and clicks at once. These
make the file in the run that follows the click, after the edit.
"""

import base64
import re
import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from gamecalc.errors import GamecalcError
from gamecalc.ui.browser import mount
from gamecalc.ui.text import literal

_WANTED = "wanted download"


def download_button(
    label: str, file_name: str, make: Callable[[], str | bytes], key: str = "", **style: Any
) -> None:
    key = f"download:{key or file_name}"
    style = {"icon": ":material/download:", "type": "tertiary"} | style
    st.button(label, key=key, on_click=st.session_state.update, args=({_WANTED: key},), **style)
    if st.session_state.get(_WANTED) != key:
        return
    try:
        contents = make()
    except GamecalcError as error:
        st.toast(literal(error.message), icon=":material/error:", duration="long")
    else:
        data = contents.encode(errors="replace") if isinstance(contents, str) else contents
        file = {"name": _safe(file_name), "contents": base64.b64encode(data).decode()}
        mount("download", secrets.token_hex(8), file)
    del st.session_state[_WANTED]


def _safe(file_name: str) -> str:
    return re.sub(r"[^\w.]+", "-", file_name).strip("-.")[-100:]
