"""Metrics over a grid of inputs, or over each input in turn."""

from collections.abc import Sequence

from gamecalc import budget
from gamecalc.calculator import Calculator, Values
from gamecalc.formatting import Kind
from gamecalc.report import Column, Result, Table
from gamecalc.whatif.study import Study, Vary, column_for, grid, require_few_enough


@budget.limited()
def sweep(
    calculator: Calculator[...],
    given: Values,
    vary: Vary | None = None,
    metrics: Sequence[str] | None = None,
    *,
    advanced: bool = False,
) -> Result:
    study = Study(calculator, given)
    table = _together(study, vary, metrics) if vary else _in_turn(study, metrics, advanced)
    return study.result("sweep", table)


def _together(study: Study, vary: Vary, metrics: Sequence[str] | None) -> Table:
    axes = study.axes(vary)
    cells = grid(axes)
    columns = study.metric_columns(axes, metrics)
    measured = study.measure([axis.input.name for axis in axes], cells, columns)
    rows = [(*cell, *values) for cell, values in zip(cells, measured, strict=True)]
    return Table("Sweep", [*(column_for(axis.input) for axis in axes), *columns], rows)


def _in_turn(study: Study, metrics: Sequence[str] | None, advanced: bool) -> Table:
    axes = [axis for name in study.every_input(advanced=advanced) for axis in study.axes([name])]
    require_few_enough(sum(len(axis.values) for axis in axes))
    columns = study.metric_columns([], metrics)
    rows = []
    for axis in axes:
        measured = study.measure([axis.input.name], grid([axis]), columns)
        rows += [(axis.input.name, v, *row) for v, row in zip(axis.values, measured, strict=True)]
    leading = [Column("input", "Input", Kind.TEXT), Column("value", "Value", Kind.TEXT)]
    return Table("Sweep", [*leading, *columns], rows)
