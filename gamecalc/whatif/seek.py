"""Goal seek: try every combination, since a metric need not rise or fall steadily."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from gamecalc import budget
from gamecalc.calculator import Calculator, Values
from gamecalc.errors import InputError
from gamecalc.formatting import Kind, listed, show
from gamecalc.report import Column, Result, Table
from gamecalc.whatif.study import (
    Axis,
    Cell,
    Study,
    Vary,
    column_for,
    grid,
    leaders_of,
    require_few_enough,
)

MAX_INPUTS = 3
Relation = Literal["target", "at_least", "at_most", "between"]


class Goal(NamedTuple):
    relation: Relation
    value: float
    top: float = 0
    """For "between", the other end. All that is between is equally good."""

    @classmethod
    def one_of(cls, target: float | None, at_least: float | None, at_most: float | None) -> "Goal":
        given: dict[Relation, float | None] = {
            "target": target,
            "at_least": at_least,
            "at_most": at_most,
        }
        goals = [cls(relation, value) for relation, value in given.items() if value is not None]
        if len(goals) != 1:
            raise InputError("Give exactly one goal: a target, an at-least or an at-most.")
        return goals[0]

    def gap(self, value: float) -> float:
        """How far above the goal a value is, without the noise that would break a tie."""
        nearest = self.value
        if self.relation == "between":
            nearest = sorted([self.value, value, self.top])[1]
        scale = abs(self.value)
        return value - nearest if scale in (0, 1) else round((value - nearest) / scale, 12)

    def admits(self, value: float) -> bool:
        gap = self.gap(value)
        meets = {"target": True, "at_least": gap >= 0, "at_most": gap <= 0, "between": gap == 0}
        return meets[self.relation]


@budget.limited()
def seek(calculator: Calculator[...], given: Values, metric: str, vary: Vary, goal: Goal) -> Result:
    study = Study(calculator, given)
    axes = study.axes(vary)
    if not 1 <= len(axes) <= MAX_INPUTS:
        raise InputError(f"Goal seek varies 1 to {MAX_INPUTS} inputs, not {len(axes)}.")
    cells = _cells(study, axes)
    (column,) = study.metric_columns(axes, [metric], numeric=True)
    if not isinstance(goal.value, int | float) or not math.isfinite(goal.value):
        raise InputError(f"The goal must be a number, not {goal.value!r}.")
    if column.kind is Kind.CHANCE and not 0 <= goal.value <= 1:
        raise InputError(f"{column.label} is a chance, so its goal is from 0 to 1: 65% is 0.65.")

    def rank(row: tuple[Any, ...]) -> tuple[float, float]:
        changes = zip(axes, row, strict=False)
        steps = sum(a.input.steps_between(study.values[a.input.name], v) for a, v in changes)
        return abs(goal.gap(row[-1])), steps

    measured = study.measure([axis.input.name for axis in axes], cells, [column])
    rows: list[Cell] = [(*cell, value) for cell, (value,) in zip(cells, measured, strict=True)]
    ranked = sorted((row for row in rows if row[-1] is not None), key=rank)
    kept = [row for row in ranked if goal.admits(row[-1])]
    columns = [*(column_for(axis.input) for axis in axes), column]
    notes = _out_of_reach(ranked, kept, axes, column, goal)
    return study.result("seek", Table("Goal seek", columns, kept), notes)


def _cells(study: Study, axes: Sequence[Axis]) -> list[Cell]:
    """An input whose span follows others is tried only over the span that each of theirs gives."""
    followers = [axis for axis in axes if leaders_of(axis, axes)]
    if not followers:
        return grid(axes)
    free = [axis for axis in axes if axis not in followers]
    cells = []
    for cell in grid(free):
        values = study.changed([axis.input.name for axis in free], cell)
        own = [
            Axis(a.input, a.input.span(values) if a in followers else [values[a.input.name]])
            for a in axes
        ]
        cells += grid(own)
        require_few_enough(len(cells))
    return cells


def _out_of_reach(
    ranked: Sequence[Cell], kept: Sequence[Cell], axes: Sequence[Axis], column: Column, goal: Goal
) -> list[str]:
    if not ranked:
        return [f"{column.label} has no value for any of these inputs."]
    gaps = [goal.gap(row[-1]) for row in ranked]
    if kept and (goal.relation != "target" or min(gaps) <= 0 <= max(gaps)):
        return []
    *closest, value = ranked[0]
    inputs = [f"{a.input.label} {a.input.shown(v)}" for a, v in zip(axes, closest, strict=True)]
    return [
        f"The goal is out of reach. The closest is {show(value, column.kind)}, with "
        f"{listed(inputs)}. Widen the ranges, or vary another input."
    ]
