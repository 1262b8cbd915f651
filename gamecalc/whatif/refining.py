"""The finest grid that there is time for, found by starting coarse."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gamecalc import budget
from gamecalc.report import Column, Value
from gamecalc.whatif.study import MAX_CELLS, Axis, Cell, Study, grid

Thinning = Callable[[Axis, int], Sequence[Any]]
"""Gives at most so many of an axis's values."""

_GROWTH = 12
"""How many times more cells each try may have, so that the last one's pace still says something."""


class Grid(NamedTuple):
    axes: list[Axis]
    outcomes: list[Value]
    """In the order of `grid(axes)`."""


def finest_grid(
    study: Study,
    axes: Sequence[Axis],
    column: Column,
    thin: Thinning,
    *,
    most_cells: int = MAX_CELLS,
    time_share: float = 0.9,
) -> Grid:
    """Past the coarsest grid, it takes no more than that share of the time that is left."""
    names = [axis.input.name for axis in axes]
    known: dict[Cell, Value] = {}

    def at(level: int) -> list[Axis]:
        """Each level gives one more value to one axis, in turn."""
        most, with_one_more = divmod(level, len(axes))
        return [
            axis._replace(values=thin(axis, most + 1 if place < with_one_more else most))
            for place, axis in enumerate(axes)
        ]

    def measured(fewer: list[Axis]) -> tuple[Grid, float]:
        """With the seconds that each new cell took."""
        cells, before = grid(fewer), budget.seconds_left()
        new = [cell for cell in cells if cell not in known]
        rows = study.measure(names, new, [column], counted=False)
        known.update((cell, value) for cell, (value,) in zip(new, rows, strict=True))
        pace = (before - budget.seconds_left()) / max(len(new), 1)
        return Grid(fewer, [known[cell] for cell in cells]), pace

    level, finest = 2 * len(axes), max(len(axis.values) for axis in axes) * len(axes)
    best, pace = measured(at(level))
    with budget.keeping_back(1 - time_share):
        while level < finest:
            size = _size(best.axes)
            room = min(most_cells, size + budget.seconds_left() / max(pace, 1e-9))
            finer = _largest(level + 1, finest, at, min(room, _GROWTH * size))
            if _size(at(finer)) > room:
                break
            try:
                (best, pace), level = measured(at(finer)), finer
            except budget.OverBudgetError:
                finest = (level + finer) // 2
    study.count(names, grid(best.axes))
    return best


def _size(axes: Sequence[Axis]) -> int:
    return math.prod(len(axis.values) for axis in axes)


def _largest(low: int, high: int, at: Callable[[int], list[Axis]], cells: float) -> int:
    """The highest level that stays within so many cells, and at least `low`."""
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if _size(at(middle)) <= cells else (low, middle - 1)
    return low
