"""The Elo curve and its inverse."""

import math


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
