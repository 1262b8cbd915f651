"""Running a calculation in a page: with progress, in turn, and with faults shown in place."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from time import thread_time
from typing import TypeVar

import streamlit as st

from gamecalc import budget, cache
from gamecalc.errors import GamecalcError
from gamecalc.ui.alerts import Apply, show_error

T = TypeVar("T")

HEAVY_JOBS = 2
_SECONDS_OF_A_LIGHT_JOB = 0.2

_turns = BoundedSemaphore(HEAVY_JOBS)


@contextmanager
def in_turn() -> Iterator[None]:
    """A heavy job waits for a turn. Processor time decides, since in a crowd every job is slow.

    Each report touches Streamlit, which is what stops the job when the visitor changes an input.
    """
    status = st.empty()
    has_turn, started = False, thread_time()

    def report(done: float | None) -> None:
        nonlocal has_turn
        if thread_time() - started < _SECONDS_OF_A_LIGHT_JOB:
            return
        while not has_turn:
            has_turn = _turns.acquire(timeout=0.25)
            if not has_turn:
                status.progress(0.0, "Waiting for other visitors' calculations to finish…")
        status.progress(done or 0.0, "Working… Changing an input stops this.")

    try:
        with budget.watched(report):
            yield
    finally:
        if has_turn:
            _turns.release()
            status.empty()


@contextmanager
def guarded(apply: Apply | None = None) -> Iterator[None]:
    """A fault skips the rest of the block."""
    try:
        with in_turn():
            yield
    except GamecalcError as error:
        show_error(error, apply=apply)


def remembered(key: Hashable, compute: Callable[[], T], size: Callable[[T], int]) -> T:
    """Work under a budget, shared by all visitors. The key must hold everything that it reads."""
    value: T | None = cache.recall(key)
    if value is None:
        with budget.limited():
            value = compute()
        cache.keep(key, value, 2 * len(repr(key)) + size(value))
    return value
