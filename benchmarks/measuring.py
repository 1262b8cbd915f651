"""Measuring in a fresh process, since both gamecalc and its peers cache what they compute."""

import multiprocessing
import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import Any, NamedTuple

Setup = Callable[..., Callable[[], Any]]
"""Does the imports and other preparation, and gives the work to measure."""


class Measured(NamedTuple):
    seconds: float
    answer: Any


def _timed(setup: Setup, arguments: tuple[Any, ...], digest: Callable[[Any], Any]) -> Measured:
    work = setup(*arguments)
    start = time.process_time()
    answer = work()
    return Measured(time.process_time() - start, digest(answer))


def _traced(setup: Setup, arguments: tuple[Any, ...]) -> float:
    work = setup(*arguments)
    tracemalloc.start()
    work()
    return tracemalloc.get_traced_memory()[1] / 1e6


def in_fresh_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def as_it_is(answer: Any) -> Any:
    return answer


def cpu_time(
    setup: Setup, *arguments: Any, runs: int = 5, digest: Callable[[Any], Any] = as_it_is
) -> Measured:
    """The best run, as other load only ever adds time. `digest` is applied off the clock."""
    measured: list[Measured] = [
        in_fresh_process(_timed, setup, arguments, digest) for _ in range(runs)
    ]
    return min(measured, key=lambda run: run.seconds)


def peak_megabytes(setup: Setup, *arguments: Any) -> float:
    """What the work allocates through Python and NumPy, at its highest."""
    return float(in_fresh_process(_traced, setup, arguments))


class Targets:
    def __init__(self) -> None:
        self._missed = False

    def under(self, what: str, value: float, limit: float, unit: str) -> None:
        self._report(what, f"{value:,.3g} {unit}", f"under {limit:,g}", value < limit)

    def at_least(self, what: str, value: float, limit: float, unit: str) -> None:
        self._report(what, f"{value:,.1f} {unit}", f"at least {limit:,g}", value >= limit)

    def _report(self, what: str, figure: str, target: str, met: bool) -> None:
        self._missed |= not met
        print(f"{'ok    ' if met else 'MISSED'} {what}: {figure} ({target})", flush=True)

    def finish(self) -> None:
        sys.exit(int(self._missed))
