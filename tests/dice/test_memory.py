import gc
import weakref

import gamecalc


def test_dropped_odds_are_freed_without_waiting_for_the_garbage_collector():
    gc.disable()
    try:
        odds = weakref.ref(gamecalc.odds("20d6! + 3"))
        assert odds() is None
    finally:
        gc.enable()
