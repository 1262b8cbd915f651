"""One roll against another, from running totals rather than every pair of outcomes."""

from itertools import accumulate

from gamecalc.dice.exact import costs
from gamecalc.dice.exact.weights import Weights
from gamecalc.dice.operators import COMPARISONS
from gamecalc.dice.values import Number


def compare(sign: str, left: Weights[Number], right: Weights[Number]) -> Weights[Number]:
    _announce(left, right)
    pairs = sum(left.counts.values()) * sum(right.counts.values())
    ties = 0 if sign in ("<", ">") else _ties(left, right)
    if sign in ("==", "!="):
        yes = ties if sign == "==" else pairs - ties
    else:
        higher, lower = (left, right) if COMPARISONS[sign](1, 0) else (right, left)
        yes = ties + sum(_outright_wins(higher, lower, descending=False).values())
    counts: dict[Number, int] = {False: pairs - yes, True: yes}
    return Weights({key: n for key, n in counts.items() if n}, left.total * right.total)


def extreme(function: str, left: Weights[Number], right: Weights[Number]) -> Weights[Number]:
    """`min` or `max` of two rolls."""
    _announce(left, right)
    counts = {value: n * right.counts.get(value, 0) for value, n in left.counts.items()}
    for winner, loser in ((left, right), (right, left)):
        for value, count in _outright_wins(winner, loser, descending=function == "min").items():
            counts[value] = counts.get(value, 0) + count
    return Weights({value: n for value, n in counts.items() if n}, left.total * right.total)


def _announce(left: Weights[Number], right: Weights[Number]) -> None:
    costs.pairing(len(left.counts) + len(right.counts), left.bits, right.bits)


def _ties(left: Weights[Number], right: Weights[Number]) -> int:
    return sum(count * right.counts.get(value, 0) for value, count in left.counts.items())


def _outright_wins(
    winner: Weights[Number], loser: Weights[Number], *, descending: bool
) -> dict[Number, int]:
    """For each of the winner's outcomes, the ways for the loser's to come strictly before it."""
    values = sorted(winner.counts | loser.counts, reverse=descending)
    before = accumulate([loser.counts.get(value, 0) for value in values], initial=0)
    ours = winner.counts
    return {v: ours[v] * passed for v, passed in zip(values, before, strict=False) if v in ours}
