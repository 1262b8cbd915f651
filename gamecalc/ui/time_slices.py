"""Keeping one visitor's long run from holding up the others' messages.

Python lets a thread keep the interpreter for 5 ms at a time, and a page's many small messages each
wait that long. So the slices are short while any run is slow. At other times the usual slice sends
a page in one burst, which draws faster.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

SHORT_SLICE = 0.0005
_SECONDS_OF_A_QUICK_RUN = 0.25


class _SlowRuns:
    """The last one to end puts the usual slice back."""

    def __init__(self) -> None:
        self._count, self._usual, self._lock = 0, 0.0, Lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._count:
                self._usual = sys.getswitchinterval()
                sys.setswitchinterval(SHORT_SLICE)
            self._count += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._count -= 1
            if not self._count:
                sys.setswitchinterval(self._usual)


_slow_runs = _SlowRuns()


@contextmanager
def short_if_slow() -> Iterator[None]:
    finished = Event()

    def watch() -> None:
        if not finished.wait(_SECONDS_OF_A_QUICK_RUN):
            with _slow_runs:
                finished.wait()

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
