"""Limits on work, and progress reports while it runs.

Code announces a job's size with `spend` before starting it, so most refusals come at once. The
clock is this thread's processor time, so one visitor's work never counts against another's.
"""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic, thread_time
from typing import TypeVar

from gamecalc.errors import InputError, LimitError, Remedy, quoted

T = TypeVar("T")
Progress = Callable[[float | None], None]
"""Told the share of the work that is done, or None where that is unknown."""

DEFAULT_SECONDS = 5.0
BYTES_PER_SECOND = 50_000_000
STEPS_PER_SECOND = 8_000_000  # a step is about one dictionary update
_STEPS_BETWEEN_CHECKS = 20_000
_SECONDS_BETWEEN_CHECKS = 0.02
_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_TO_TAKE_A_PACE = 0.2


class OverBudgetError(LimitError):
    """Work that would take more time or memory than the budget allows."""


class _Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.deadline = thread_time() + seconds
        self.bytes = max(seconds, DEFAULT_SECONDS) * BYTES_PER_SECOND
        self.unchecked_steps = 0.0
        self.pacing = False

    def require(self, seconds: float) -> None:
        if thread_time() + seconds > self.deadline:
            raise self.refusal(f"{self.seconds:g} s")

    def refusal(self, allowance: str) -> OverBudgetError:
        return OverBudgetError(
            f"This needs more than the work budget of {allowance}. Use smaller numbers or a "
            "narrower range.",
            remedies=[Remedy("Or raise the budget, which GAMECALC_BUDGET also sets", "budget")],
        )


class _Watcher:
    def __init__(self, callback: Progress) -> None:
        self.callback = callback
        self.due = monotonic() + _SECONDS_BETWEEN_REPORTS
        self.done: float | None = None


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)
_watcher: ContextVar[_Watcher | None] = ContextVar("watcher", default=None)


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(
            "The work budget (--budget or GAMECALC_BUDGET) must be a number of seconds above 0, "
            f"not {quoted(text)}."
        )
    return seconds


@contextmanager
def limited(seconds: float | None = None) -> Iterator[None]:
    """Run the block under a budget. Without `seconds`, one already in force is shared."""
    if seconds is None:
        if _budget.get() is not None:
            yield
            return
        seconds = parse_seconds(os.environ.get("GAMECALC_BUDGET") or str(DEFAULT_SECONDS))
    token = _budget.set(_Budget(seconds))
    try:
        yield
    finally:
        _budget.reset(token)


@contextmanager
def keeping_back(share: float) -> Iterator[None]:
    """Hold this share of the time that is left, for another try if the block is refused."""
    with limited():
        budget = _budget.get()
        assert budget
        deadline = budget.deadline
        budget.deadline -= share * max(deadline - thread_time(), 0)
        try:
            yield
        finally:
            budget.deadline = deadline


def seconds_left() -> float:
    """Call this under a budget."""
    budget = _budget.get()
    assert budget
    return budget.deadline - thread_time()


def on_empty_stack(work: Callable[[], T]) -> T:
    """Wait for work in a thread of its own. Its time counts against the budget in force."""
    budget = _budget.get() or _Budget(math.inf)
    left = budget.deadline - thread_time()

    def run() -> T:
        nonlocal left
        _budget.set(budget)
        budget.deadline = thread_time() + left
        try:
            return work()
        finally:
            left = budget.deadline - thread_time()

    try:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run).result()
    finally:
        budget.deadline = thread_time() + left


@contextmanager
def watched(callback: Progress) -> Iterator[None]:
    """Call back a few times a second while long work runs. The callback may raise to stop it."""
    token = _watcher.set(_Watcher(callback))
    try:
        yield
    finally:
        _watcher.reset(token)


def progress(done: float | None = None) -> None:
    """Tell whoever is watching that work goes on and, if known, what share is done."""
    watcher = _watcher.get()
    if watcher is None:
        return
    if done is not None:
        watcher.done = done
    if monotonic() >= watcher.due:
        watcher.callback(watcher.done)
        watcher.due = monotonic() + _SECONDS_BETWEEN_REPORTS


def spend(steps: float, memory: float = 0) -> None:
    """Refuse, unless the budget has room for a job of so many steps and bytes."""
    budget = _budget.get()
    if budget is None:
        return
    if memory > budget.bytes:
        raise budget.refusal(f"{budget.bytes / 1e6:.0f} MB")
    steps = min(steps, 1e18)  # counts of rolls can outgrow a float
    budget.unchecked_steps += steps
    if budget.unchecked_steps >= _STEPS_BETWEEN_CHECKS:
        budget.unchecked_steps = 0
        budget.require(steps / STEPS_PER_SECOND)
        progress()


def paced(items: Iterable[T], total: int) -> Iterable[T]:
    """Yield items of unknown cost, and refuse as soon as their pace shows that they won't fit."""
    budget = _budget.get()
    return items if budget is None or total < 2 else _paced(items, total, budget)


def _paced(items: Iterable[T], total: int, budget: _Budget) -> Iterator[T]:
    reports = not budget.pacing
    budget.pacing = True
    checked = monotonic()
    started, done_at_start, last_pace = 0.0, 0, 0.0
    try:
        for done, item in enumerate(items):
            now = monotonic()
            if now - checked > _SECONDS_BETWEEN_CHECKS:
                checked, forecast = now, 0.0
                # The first items fill the caches, so the pace is taken from the first check on.
                if not done_at_start:
                    started, done_at_start = thread_time(), done
                elif (worked := thread_time() - started) > _SECONDS_TO_TAKE_A_PACE:
                    # One slow stretch may be only a pause to collect garbage, so two must agree.
                    pace = worked / (done - done_at_start)
                    forecast = min(pace, last_pace) * (total - done)
                    started, done_at_start, last_pace = thread_time(), done, pace
                budget.require(forecast)
                progress(done / total if reports else None)
            yield item
    finally:
        budget.pacing = not reports
