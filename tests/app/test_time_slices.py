import sys
import time

import pytest

from gamecalc.ui import time_slices


def comes_to(seconds):
    deadline = time.monotonic() + 30
    while sys.getswitchinterval() != pytest.approx(seconds, rel=0.01):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def test_slices_are_short_until_the_last_slow_run_ends(monkeypatch):
    monkeypatch.setattr(time_slices, "_SECONDS_OF_A_QUICK_RUN", 0)
    usual = 0.005
    with time_slices.short_if_slow():
        assert comes_to(time_slices.SHORT_SLICE)
        with time_slices.short_if_slow():
            time.sleep(0.05)
        time.sleep(0.05)
        assert comes_to(time_slices.SHORT_SLICE)
    assert comes_to(usual)
