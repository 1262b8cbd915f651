from contextlib import suppress
from threading import BoundedSemaphore
from unittest.mock import Mock

from gamecalc import budget
from gamecalc.ui import work


def test_a_heavy_job_waits_for_a_turn_and_gives_it_back_when_stopped(monkeypatch):
    turns, status, said = BoundedSemaphore(1), Mock(), []

    def progress(done, words):
        said.append(words.split()[0])
        if words.startswith("Waiting"):
            turns.release()
        else:
            raise InterruptedError

    status.progress = progress
    monkeypatch.setattr(work, "_turns", turns)
    monkeypatch.setattr(work.st, "empty", lambda: status)
    turns.acquire()
    with suppress(InterruptedError), work.in_turn():
        while True:
            budget.progress()
    assert said == ["Waiting", "Working…"]
    assert turns.acquire(blocking=False)
