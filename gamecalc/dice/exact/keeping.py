"""A sum over the highest or lowest few of several kinds of dice."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from gmpy2 import mpz

from gamecalc.budget import paced, spend
from gamecalc.dice.exact import sums
from gamecalc.dice.exact.pools import Dice
from gamecalc.dice.exact.weights import Weights

_BITS_PER_STEP = 2_500


def sum_of_best(groups: Sequence[Dice], worth: Mapping[Any, int], keep: int) -> Weights:
    """`worth` has every face, best first. Sums are packed polynomials, as in `sums`.

    Take the rolls with fewer than `keep` dice better than a face, and fill their kept places with
    that face. That is right for each roll that has enough dice showing it. The others are just the
    rolls with fewer than `keep` dice at least that good, which the next face counts: subtract them.
    """
    total = math.prod(group.total() for group in groups)
    width, least = total.bit_length(), min(worth.values())
    bits = keep * (max(worth.values()) - least + 1) * width
    products = keep * (1 + keep * (len(groups) - 1) / 2)
    spend(len(worth) * products * (4 + bits / _BITS_PER_STEP), 3 * keep * bits / 8)

    better = [mpz(0)] * len(groups)
    rest = [sum(group.die.counts.values()) for group in groups]
    with_few = _with_few_better(groups, better, rest, keep)
    packed = mpz(0)
    for face, value in paced(worth.items(), len(worth)):
        shift = (value - least) * width
        for place, group in enumerate(groups):
            weight = group.die.counts.get(face, 0)
            better[place] += mpz(weight) << shift
            rest[place] -= weight
        before, with_few = with_few, _with_few_better(groups, better, rest, keep)
        for dice in range(keep):
            packed += (before[dice] - with_few[dice]) << (keep - dice) * shift
    return Weights(sums.unpack(packed, width, keep * least), total)


def _with_few_better(
    groups: Sequence[Dice], better: list[Any], rest: list[int], keep: int
) -> list[Any]:
    """For 0 to keep - 1 better dice, the ways for them to reach each sum."""
    ways: list[Any] = []
    for group, good, other in zip(groups, better, rest, strict=True):
        own, power = [], mpz(1)
        for dice in range(min(keep, group.most + 1) if good else 1):
            power = power * good if dice else power
            own.append(power * (math.comb(group.most, dice) * other ** (group.most - dice)))
        both = [mpz(0)] * keep
        for first, earlier in enumerate(ways or [1]):
            for second, later in enumerate(own[: keep - first] if earlier else ()):
                both[first + second] += earlier * later
        ways = both
    return ways
