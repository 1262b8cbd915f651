"""Chances as floats, and intervals for a rate."""

import math
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def uncertain(chance: float) -> float:
    """The chance of something that may or may not happen, kept from rounding to 0 or 1."""
    return min(max(float(chance), math.ulp(0)), math.nextafter(1, 0))


def ratio(ways: int, total: int) -> float:
    """An exact chance as a float that is 0 or 1 only when the chance is.

    >>> ratio(1, 6**1000) > 0, ratio(6**30 - 1, 6**30) < 1
    (True, True)
    """
    chance = ways / total
    return uncertain(chance) if chance in (0, 1) and 0 < ways < total else chance


def wilson(rate: float, trials: float, z: float = Z_95) -> tuple[float, float]:
    """The Wilson interval. SciPy's takes only whole successes, and draws and shared wins are not.

    >>> [round(end, 4) for end in wilson(18 / 50, 50)]
    [0.2414, 0.4986]
    """
    pull = z**2 / trials
    middle = rate + pull / 2
    margin = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = (middle - margin) / (1 + pull), (middle + margin) / (1 + pull)
    return (low if rate > 0 else 0.0), (high if rate < 1 else 1.0)
