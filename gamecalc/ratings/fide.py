"""FIDE's rating rules (regulations B.02 of March 2024, as amended in October 2025)."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

# fmt: off
# Table 8.1.1: the rating difference for a score of 50%, 51% ... 100%.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149,
    158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336,
    351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)
# Table 8.1.2: the largest rating difference that expects 0.50, 0.51 ... 0.99.
_LARGEST_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153,
    162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344,
    357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
_GAP_CAP = 400
_UNCAPPED_FROM = 2650
_MOST_K_TIMES_GAMES = 700


def performance_difference(score: float, games: int) -> int:
    """
    >>> performance_difference(10, 13)
    211
    """
    percent = math.floor(Fraction(score) * 100 / games + Fraction(1, 2))
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected_score(rating: int, opponent: int) -> float:
    gap = abs(rating - opponent)
    if rating < _UNCAPPED_FROM:
        gap = min(gap, _GAP_CAP)
    edge = bisect_left(_LARGEST_GAPS, gap)
    return (50 + edge if rating >= opponent else 50 - edge) / 100


def effective_k(k: int, games: int) -> int:
    return _MOST_K_TIMES_GAMES // games if k * games > _MOST_K_TIMES_GAMES else k


def rating_change(k: int, surprises: Sequence[float]) -> float:
    """Each surprise is a game's score less its expected score, in whole hundredths."""
    return effective_k(k, len(surprises)) * sum(round(100 * each) for each in surprises) / 100
