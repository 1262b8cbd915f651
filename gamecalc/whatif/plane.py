"""A sweep over two inputs, laid out in rows and columns."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from gamecalc.calculator import Input
from gamecalc.calculator.matrix import Matrix
from gamecalc.report import Column, Table

Point = tuple[float, float]

_ROUNDING = 1e-12


class Plane(NamedTuple):
    down: Input
    across: Input
    metric: Column
    rows: list[Any]
    columns: list[Any]
    cells: list[list[float | None]]

    @classmethod
    def of(cls, sweep: Table, inputs: Mapping[str, Input]) -> "Plane":
        """From a sweep of one metric, whose first input goes down and whose second goes across."""
        down, across, metric = sweep.columns
        rows, columns = (list(dict.fromkeys(sweep[axis.name])) for axis in (down, across))
        values = sweep[metric.name]
        cells = [
            values[start : start + len(columns)] for start in range(0, len(values), len(columns))
        ]
        return cls(inputs[down.name], inputs[across.name], metric, rows, columns, cells)

    def as_table(self) -> Matrix:
        return Matrix.of(
            self.metric,
            (self.down.label, map(self.down.shown, self.rows)),
            (self.across.label, map(self.across.shown, self.columns)),
            self.cells,
        )

    def outline(self, low: float, high: float) -> Iterator[tuple[Point, Point]]:
        """The cell edges between values inside a band and values outside it.

        Points are (column, row), with cells centered on whole numbers.
        """
        every = set(product(range(len(self.columns)), range(len(self.rows))))
        inside = {
            (x, y)
            for x, y in every
            if (value := self.cells[y][x]) is not None
            and low - _ROUNDING <= value <= high + _ROUNDING
        }
        for (x, y), (dx, dy) in product(sorted(inside), ((1, 0), (-1, 0), (0, 1), (0, -1))):
            neighbor = x + dx, y + dy
            if neighbor not in inside:
                yield (x + (dx - dy) / 2, y + (dy - dx) / 2), (x + (dx + dy) / 2, y + (dy + dx) / 2)
