"""The total score of several independent games."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gamecalc.budget import spend
from gamecalc.ratings.models import Chances

# Smaller chances are dropped: they are about to underflow, and are slow to multiply.
_NEGLIGIBLE = 1e-300


def half_points(groups: Iterable[tuple[Chances, int]]) -> NDArray[np.float64]:
    """The chance of each total in half points, over so many games at each set of chances.

    The sum is a convolution, done directly by repeated squaring since an FFT would blur the tails.
    """
    total = np.ones(1)
    for chances, games in groups:
        spend(40 + games**2 / 300)
        doubled = np.array(chances[::-1])
        while games:
            if games % 2:
                total = _convolved(total, doubled)
            games //= 2
            if games:
                doubled = _convolved(doubled, doubled)
    return total


def _convolved(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    result = np.convolve(first, second).astype(np.float64, copy=False)
    result[result < _NEGLIGIBLE] = 0
    return result
