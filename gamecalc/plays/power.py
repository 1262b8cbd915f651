"""How many games it takes to see that a seat wins more or less than its fair share."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamecalc.budget import spend

POWER = 0.8
LEVEL = 0.05


def power(
    games: ArrayLike, fair: float, true: ArrayLike, level: float = LEVEL
) -> NDArray[np.float64]:
    """How often an exact two-sided binomial test, with equal tails, finds the true rate."""
    from scipy.stats import binom

    games, true = np.asarray(games), np.asarray(true)
    spend(3_000 + 100 * max(games.size, true.size))
    low = binom.ppf(level / 2, games, fair)
    rejected = low - (binom.cdf(low, games, fair) > level / 2)
    high = binom.isf(level / 2, games, fair)
    return np.asarray(
        binom.cdf(rejected, games, true) + binom.sf(high, games, true), dtype=np.float64
    )


@lru_cache(maxsize=1024)
def games_needed(fair: float, true: float, level: float = LEVEL) -> int:
    """The games from which the test keeps its power.

    Power rises in a sawtooth, as the counts that the test rejects are whole. Its last dip lies
    within a few wins' worth of games of the normal approximation, so only those are tried.

    >>> games_needed(1 / 2, 0.6)
    210
    """
    gap = abs(true - fair)
    spread = NormalDist().inv_cdf(1 - level / 2) * math.sqrt(fair * (1 - fair))
    spread += NormalDist().inv_cdf(POWER) * math.sqrt(true * (1 - true))
    about, reach = round((spread / gap) ** 2), round(5 / gap) + 20
    games = np.arange(max(1, about - reach), about + reach)
    return int(games[power(games, fair, true, level) < POWER].max(initial=0)) + 1


def smallest_edge(games: int, fair: float, level: float) -> float | None:
    """The lowest win rate above the fair share, to a tenth of a point, that the games find."""
    rates = np.arange(math.floor(fair * 1000) + 1, 1001) / 1000
    found = rates[power(games, fair, rates, level) >= POWER]
    return float(found[0]) if found.size else None
