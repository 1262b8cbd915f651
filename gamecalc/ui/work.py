"""Running a calculation in a page: with progress, in turn, and with faults shown in place."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

import streamlit as st

from gamecalc import budget
from gamecalc.dice.errors import FormulaError
from gamecalc.errors import GamecalcError
from gamecalc.ui.text import message

HEAVY_JOBS = 2

# While a heavy job runs, Python's usual time slice would make each of another visitor's messages
# wait for it. At other times the usual slice sends a page in one burst, which draws faster.
_USUAL_SLICE, _SHORT_SLICE = sys.getswitchinterval(), 0.0005

_turns = BoundedSemaphore(HEAVY_JOBS)


@contextmanager
def in_turn() -> Iterator[None]:
    """A job that lasts until its first progress report is heavy, and waits for a turn.

    Each report touches Streamlit, which is what stops the job when the visitor changes an input.
    """
    status = st.empty()
    has_turn = False

    def report(done: float | None) -> None:
        nonlocal has_turn
        while not has_turn and not (has_turn := _turns.acquire(timeout=0.25)):
            status.progress(0.0, "Waiting for other visitors' calculations to finish…")
        sys.setswitchinterval(_SHORT_SLICE)
        status.progress(done or 0.0, "Working… Changing an input stops this.")

    try:
        with budget.watched(report):
            yield
    finally:
        if has_turn:
            _turns.release()
            sys.setswitchinterval(_USUAL_SLICE)
            status.empty()


@contextmanager
def guarded() -> Iterator[None]:
    """A fault skips the rest of the block."""
    try:
        with in_turn():
            yield
    except GamecalcError as error:
        show_error(error)


def show_error(error: GamecalcError, where: str = "") -> None:
    words = error.message if isinstance(error, FormulaError) else str(error)
    st.error(message(f"{where}: {words}" if where else words), icon=":material/error:")
    if isinstance(error, FormulaError):
        st.code(error.span.pointer(), language=None)
