"""A sum over the highest or lowest few of several kinds of dice."""

import math
from collections.abc import Mapping, Sequence

from gmpy2 import mpz

from gamecalc.budget import paced
from gamecalc.dice.exact import costs, sums
from gamecalc.dice.exact.pools import Dice
from gamecalc.dice.exact.sums import Packed
from gamecalc.dice.exact.weights import Weights
from gamecalc.dice.values import Face, Number


def sum_of_best(groups: Sequence[Dice], worth: Mapping[Face, int], keep: int) -> Weights[Number]:
    """`worth` has every face, best first. Sums are packed polynomials, as in `sums`.

    Take the rolls with fewer than `keep` dice better than a face, and fill their kept places with
    that face. That is right for each roll that has enough dice showing it. The others are just the
    rolls with fewer than `keep` dice at least that good, which the next face counts: subtract them.
    """
    total = math.prod(group.total() for group in groups)
    width, least = total.bit_length(), min(worth.values())
    bits = keep * (max(worth.values()) - least + 1) * width
    costs.keeping_from_kinds(len(worth), len(groups), keep, bits)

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
    groups: Sequence[Dice], better: list[Packed], rest: list[int], keep: int
) -> list[Packed]:
    """For 0 to keep - 1 better dice, the ways for them to reach each sum."""
    ways: list[Packed] = []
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
