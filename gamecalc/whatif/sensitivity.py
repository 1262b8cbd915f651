"""Which input matters: the swing from end to end, and Sobol indices by full enumeration."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gamecalc import budget
from gamecalc.calculator import Calculator, Values
from gamecalc.formatting import Kind
from gamecalc.report import Column, Result, Table
from gamecalc.whatif.refining import finest_grid
from gamecalc.whatif.study import MAX_CELLS, Axis, Study, Vary, in_order, thinned


@budget.limited()
def sensitivity(
    calculator: Calculator[...], given: Values, metric: str, vary: Vary | None = None
) -> Result:
    study = Study(calculator, given)
    axes = [in_order(axis) for axis in study.axes(vary or study.every_input(advanced=False))]
    (column,) = study.metric_columns(axes, [metric], numeric=True)
    spans = [a if a.chosen else Axis(a.input, a.input.span(study.values) or a.values) for a in axes]
    return study.result("sensitivity", *shares(study, axes, column, swings=spans))


def shares(
    study: Study,
    axes: Sequence[Axis],
    column: Column,
    *,
    swings: Sequence[Axis] = (),
    most_cells: int = MAX_CELLS,
    time_share: float = 0.9,
) -> tuple[Table, list[str]]:
    """The table and its notes. `swings` are the spans with the others held, where those differ."""
    ends = [_at_the_ends(study, axis, column) for axis in swings or axes]
    fewer, measured = finest_grid(
        study,
        axes,
        column,
        lambda axis, most: thinned(axis.values, most),
        most_cells=most_cells,
        time_share=time_share,
    )
    outcomes = np.array(measured, dtype=float).reshape([len(axis.values) for axis in fewer])
    indices = sobol(outcomes)

    notes = []
    if outcomes.shape != tuple(len(axis.values) for axis in axes):
        notes.append(
            f"The full grid is too large, so it is thinned to {outcomes.size:,} cells: at most "
            f"{max(outcomes.shape):,} evenly spaced values of each input, ends kept."
        )
    if indices[0][0] is None:
        notes.append(f"{column.label} is the same everywhere, so no input has a share of it.")
    columns = [
        Column("input", "Input", Kind.TEXT),
        Column("low", "At its lowest", column.kind),
        Column("high", "At its highest", column.kind),
        Column("first_order", "Share alone", Kind.CHANCE),
        Column("total", "Share with others", Kind.CHANCE),
    ]
    rows = [(axis.input.name, *e, *i) for axis, e, i in zip(axes, ends, indices, strict=True)]
    return Table("Sensitivity", columns, rows), notes


def _at_the_ends(study: Study, axis: Axis, column: Column) -> list[object]:
    ends = [(axis.values[0],), (axis.values[-1],)]
    return [value for (value,) in study.measure([axis.input.name], ends, [column], counted=False)]


def sobol(outcomes: NDArray[np.float64]) -> list[tuple[float | None, float | None]]:
    """Each axis's first-order and total share of the variance. NaN cells are left out.

    First order is the variance of the mean given that input. Total is what the mean given all the
    other inputs leaves unexplained.
    """
    valid = ~np.isnan(outcomes)
    if not valid.any() or np.ptp(outcomes[valid]) == 0:
        return [(None, None)] * outcomes.ndim
    centered = np.where(valid, outcomes - outcomes[valid].mean(), 0)
    centered /= np.abs(centered).max()

    def explained(averaged_over: tuple[int, ...]) -> float:
        sums, counts = centered.sum(averaged_over), valid.sum(averaged_over)
        return float((sums**2 / np.maximum(counts, 1)).sum() / (centered**2).sum())

    def share(value: float) -> float:
        return min(max(round(value, 14), 0.0), 1.0)

    every = set(range(outcomes.ndim))
    return [
        (share(explained(tuple(every - {i}))), share(1 - explained((i,)))) for i in sorted(every)
    ]
