"""What each what-if tab shows. Ranges that are not given lie around the current design."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from gamecalc import budget
from gamecalc.calculator import Calculator, Values
from gamecalc.report import Column, Table
from gamecalc.whatif.nearby import Nearby, stepped
from gamecalc.whatif.plane import Plane
from gamecalc.whatif.refining import finest_grid
from gamecalc.whatif.sensitivity import shares
from gamecalc.whatif.study import Axis, Study, column_for, grid, in_order
from gamecalc.whatif.view import Varied

MOST_INPUTS = 8

_TIME_SHARE = 0.4
"""A tab follows the sliders, so ranges of its own choosing get only part of the budget."""
_MOST_WEIGHED_CELLS = 20_000
_COARSER = "This is slow to work out, so the steps are larger. Set a range for finer ones."


class Shown(NamedTuple):
    axes: list[Axis]
    table: Table
    notes: list[str]

    @property
    def plane(self) -> Plane:
        return Plane.of(self.table, {axis.input.name: axis.input for axis in self.axes})


class Tools:
    """A calculator at its current inputs, and one metric. Call each method under a budget."""

    def __init__(
        self, calculator: Calculator[...], values: Values, metric: Column, likeliest: Sequence[str]
    ) -> None:
        """`likeliest` are the inputs that a designer would turn first."""
        self._study = Study(calculator, values)
        self._nearby = Nearby(self._study, metric)
        self._metric, self._likeliest = metric, likeliest

    def moving(self, most: int = MOST_INPUTS) -> list[str]:
        """The inputs that change the metric, the likeliest first."""
        return list(islice(self._nearby.moving(self._likeliest), most))

    def sweep(self, varied: Sequence[Varied], time_share: float = _TIME_SHARE) -> Shown:
        """The metric over one input, or over every combination of several."""
        wanted = self._axes(varied)
        self._study.metric_columns(wanted, [self._metric.name])

        def thin(axis: Axis, most: int) -> Sequence[Any]:
            if axis.chosen or not isinstance(axis.values, range):
                return axis.values
            return stepped(axis.values, self._study.values[axis.input.name], most)

        axes, outcomes = finest_grid(self._study, wanted, self._metric, thin, time_share=time_share)
        rows = [(*cell, outcome) for cell, outcome in zip(grid(axes), outcomes, strict=True)]
        columns = [*(column_for(axis.input) for axis in axes), self._metric]
        notes = [*([_COARSER] if axes != wanted else []), *self._study.notes()]
        return Shown(axes, Table("Sweep", columns, rows), notes)

    def each(self, names: Sequence[str]) -> list[Shown]:
        """A sweep of each input in turn."""
        return [
            self.sweep([Varied(name)], _TIME_SHARE / len(names))
            for name in budget.paced(names, len(names))
        ]

    def weigh(self, varied: Sequence[Varied]) -> Shown:
        """Each input's swing and its share of the variation, both over the same ranges."""
        axes = self._axes(varied)
        table, notes = shares(
            self._study, axes, self._metric, most_cells=_MOST_WEIGHED_CELLS, time_share=_TIME_SHARE
        )
        return Shown(axes, table, [*notes, *self._study.notes()])

    def _axes(self, varied: Sequence[Varied]) -> list[Axis]:
        axes = []
        for each in varied:
            if (values := each.values()) is None:
                axes.append(self._nearby.axis(each.name))
            else:
                axes.append(in_order(*self._study.axes({each.name: values})))
        for axis in axes:
            self._study.require_values(axis)
        return axes
