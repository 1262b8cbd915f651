"""Tables with a row for each strength of one side and a column for each of the other's."""

from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gamecalc import budget, cache
from gamecalc.budget import spend
from gamecalc.probability import uncertain

Grid = NDArray[np.float64]

TINY = 1e-100
"""Smaller chances are raised to this, so that what can happen never underflows to 0."""


def keep_possible(chances: Grid) -> Grid:
    return np.maximum(chances, np.sign(chances) * TINY, out=chances)


def fill(
    table: Grid, corner: tuple[int, int], steps: Sequence[tuple[int, int, float]], plus: float = 0
) -> None:
    """From the corner on, make each cell `plus` and a weighted sum of cells before it.

    A step is (rows back, columns back, weight). The cells of one anti-diagonal do not depend on
    each other, so each anti-diagonal is filled at once, as a strided slice.
    """
    (rows, columns), (top, left) = table.shape, corner
    if rows <= top or columns <= left:
        return
    spend((rows + columns) * 25 * len(steps) + rows * columns * len(steps) / 15)
    cells, stride = table.reshape(-1), max(columns - 1, 1)
    for diagonal in range(top + left, rows + columns - 1):
        first = max(top, diagonal - columns + 1) * (columns - 1) + diagonal
        last = min(rows - 1, diagonal - left) * (columns - 1) + diagonal
        total = np.full((last - first) // stride + 1, float(plus))
        for up, across, weight in steps:
            back = up * columns + across
            total += weight * cells[first - back : last - back + 1 : stride]
        cells[first : last + 1 : stride] = keep_possible(total)


def grown(key: Hashable, size: Sequence[int], most: int, build: Callable[..., Grid]) -> Grid:
    """A cached table that covers the size, so that a sweep costs about one table.

    One that is too small is built again at least twice as large, up to `most` a side, if there
    is time for that.
    """
    covered, table = cache.recall(key) or ([0] * len(size), None)
    if table is None or any(need > have for need, have in zip(size, covered, strict=True)):
        covered = [
            have if need <= have else max(need, min(2 * have, most))
            for need, have in zip(size, covered, strict=True)
        ]
        if covered == list(size):
            table = build(*covered)
        else:
            try:
                with budget.keeping_back(0.6):
                    table = build(*covered)
            except budget.OverBudgetError:
                covered, table = list(size), build(*size)
        cache.keep(key, (covered, table), table.nbytes)
    return table


def shares(chances: Iterable[float]) -> list[float]:
    """The chances of outcomes that exclude each other: 1 only for one that has no rival."""
    values = [float(chance) for chance in chances]
    if sum(value > 0 for value in values) == 1:
        return [float(value > 0) for value in values]
    return [uncertain(value) if value > 0 else 0.0 for value in values]
