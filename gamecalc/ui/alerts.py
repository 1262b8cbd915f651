"""Warnings and errors, with a button for each remedy."""

from collections.abc import Callable, Iterable

import streamlit as st

from gamecalc.dice.errors import FormulaError
from gamecalc.errors import GamecalcError, Remedy
from gamecalc.notes import Note
from gamecalc.ui.events import later
from gamecalc.ui.text import literal

Apply = Callable[[Remedy], object]


def warn(note: Note | str, apply: Apply | None = None) -> None:
    st.warning(literal(note if isinstance(note, str) else note.text), icon=":material/warning:")
    if apply and isinstance(note, Note):
        offer(note.remedies, apply, note.text)


def show_error(error: GamecalcError, where: str = "", apply: Apply | None = None) -> None:
    words = f"{where}: {error.message}" if where else error.message
    st.error(literal(words), icon=":material/error:")
    if isinstance(error, FormulaError):
        st.code(error.span.pointer(), language=None)
    if apply:
        offer(error.remedies, apply, error.message)


def offer(remedies: Iterable[Remedy], apply: Apply, about: str = "") -> None:
    """Only a remedy that names its value can be a button."""
    ready = dict.fromkeys(remedy for remedy in remedies if remedy.value is not None)
    if not ready:
        return
    with st.container(horizontal=True):
        for remedy in ready:
            key = f"remedy:{hash((remedy, about))}"
            st.button(literal(remedy.action), key=key, on_click=later(apply, remedy))
