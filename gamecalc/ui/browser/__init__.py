"""What only the browser can do: storage, the address bar, saving a file, and pacing keys."""

from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st


@cache
def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")


def mount(name: str, key: str, data: object = None, **callbacks: Any) -> None:
    """Run one of the scripts in this folder, with some data. It takes no room on the page."""
    script = st.components.v2.component(f"gamecalc_{name}", js=_source(f"{name}.js"))
    script(key=f"unseen-{key}", data=data, **callbacks)


def style() -> None:
    embedded = _source("embedded.css") if st.context.is_embedded else ""
    st.html(f"<style>{_source('style.css')}{embedded}</style>")
