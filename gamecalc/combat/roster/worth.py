"""What each unit is worth, by Lanchester's square law. It is a rule of thumb.

A force's strength is its kill rate times the square of its size. So if one i kills k(i, j) of j a
round, one i is an even match for sqrt(k(i, j) / k(j, i)) of j.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamecalc.combat.grids import Grid

WITHOUT_COSTS = 10
"""The average worth of units that have no costs."""


class Worths(NamedTuple):
    values: list[float | None]
    """None for a unit that trades blows with no other."""
    left_out: list[tuple[int, int]]
    """Each attacker with a target that it can't hurt."""
    groups: list[list[int]]
    """Units that are linked by pairs that were not left out. Only they can be compared."""


def fit(kills: Grid, costs: Sequence[float | None]) -> Worths:
    """The least-squares fit to every pair's log ratio, scaled to the same sum as the costs."""
    others = ~np.eye(len(kills), dtype=bool)
    paired = (kills > 0) & (kills.T > 0) & others
    logs = np.log(np.where(paired, kills, 1))
    advantages = (logs - logs.T).sum(axis=1) / 2
    normal_equations = np.diag(paired.sum(axis=1)) - paired
    values: list[float | None] = [None] * len(kills)
    groups = [group for group in _linked(paired) if len(group) > 1]
    for group in groups:
        # Adding 1 everywhere picks the solution that sums to 0.
        fitted = np.linalg.solve(normal_equations[np.ix_(group, group)] + 1.0, advantages[group])
        shares = dict(zip(group, np.exp(np.maximum(fitted - fitted.max(), -600)), strict=True))
        priced = {unit: cost for unit in group if (cost := costs[unit])}
        priced = priced or dict.fromkeys(group, WITHOUT_COSTS)
        scale = sum(priced.values()) / sum(shares[unit] for unit in priced)
        for unit in group:
            values[unit] = float(shares[unit] * scale)
    return Worths(values, [(i, j) for i, j in np.argwhere(others & (kills == 0)).tolist()], groups)


def _linked(paired: np.typing.NDArray[np.bool_]) -> list[list[int]]:
    if paired.sum() == len(paired) * (len(paired) - 1):  # the usual case needs no slow import
        return [list(range(len(paired)))]
    from scipy.sparse.csgraph import connected_components

    count, labels = connected_components(paired, directed=False)
    return [np.flatnonzero(labels == label).tolist() for label in range(count)]


def log_ratio(worth: float | None, cost: float | None) -> float | None:
    """Above 0 for a unit that is worth more than it costs."""
    return math.log(worth / cost) if worth and cost else None
