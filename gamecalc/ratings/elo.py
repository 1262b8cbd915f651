"""The Elo curve and its inverse."""

import math
from statistics import NormalDist


def expected_score(rating_difference: float) -> float:
    """Points per game that Elo predicts for the player who is this far ahead.

    >>> round(expected_score(100), 4)
    0.6401
    """
    return 1 / (1 + math.pow(10, -rating_difference / 400))


def rating_difference(score_rate: float) -> float:
    """How far ahead a player must be to expect this many points per game.

    >>> round(rating_difference(0.6), 1)
    70.4
    """
    return 400 * math.log10(score_rate / (1 - score_rate))


def score_rate_interval(score_rate: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval. SciPy's takes only whole successes, and a draw is half of one."""
    z = NormalDist().inv_cdf(0.975)
    middle = score_rate + z**2 / (2 * games)
    margin = z * math.sqrt(score_rate * (1 - score_rate) / games + z**2 / (4 * games**2))
    scale = 1 + z**2 / games
    return (middle - margin) / scale, (middle + margin) / scale
