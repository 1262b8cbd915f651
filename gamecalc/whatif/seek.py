"""Goal seek: try every combination, since a metric need not rise or fall steadily.

Where that misses the goal, inputs that were given no range are followed out to their limits.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gamecalc import budget
from gamecalc.calculator import Calculator, Integer, Values
from gamecalc.errors import InputError, LimitError
from gamecalc.formatting import Kind, listed, show
from gamecalc.notes import Note, warning
from gamecalc.report import Column, Result, Table
from gamecalc.whatif.goal import Goal
from gamecalc.whatif.study import (
    Axis,
    Cell,
    Study,
    Vary,
    column_for,
    grid,
    in_order,
    leaders_of,
    require_few_enough,
    thinned,
)

__all__ = ["MAX_INPUTS", "Goal", "neighbors", "seek"]

MAX_INPUTS = 3

_WIDENING = 4
_VALUES_WHEN_WIDENED = {1: 33, 2: 13, 3: 7}
_NEIGHBORS = 3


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

    search = _Search(study, axes, column, goal)
    search.try_cells(cells)
    study.count(search.names, cells)
    if not search.has_crossed():
        search.widen()
    usual = set(cells)
    nearest = min((search.distance(cell) for cell in search.found if cell in usual), default=None)
    rows = [
        (*cell, search.found[cell])
        for cell in search.ranked()
        if goal.admits(search.found[cell])
        and (cell in usual or nearest is None or search.improves(cell, nearest))
    ]
    columns = [*(column_for(axis.input) for axis in axes), column]
    return study.result("seek", Table("Goal seek", columns, rows), search.notes())


def neighbors(found: Table, goal: Goal) -> tuple[Sequence[Any], Sequence[Any]] | None:
    """The two rows that a target falls between, where one input is varied and none hits it."""
    if goal.relation != "target" or len(found.columns) != 2 or not found.rows:
        return None
    best = found.rows[0]
    if found.columns[0].kind is not Kind.WHOLE or best[0] is None or not goal.side(best[1]):
        return None
    across = [row for row in found.rows if goal.side(row[1]) == -goal.side(best[1])]
    other = min(across, key=lambda row: abs(row[0] - best[0]), default=None)
    return (best, other) if other else None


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


class _Search:
    def __init__(self, study: Study, axes: Sequence[Axis], column: Column, goal: Goal) -> None:
        self.study, self.axes, self.column, self.goal = study, list(axes), column, goal
        self.names = [axis.input.name for axis in axes]
        self.current = tuple(study.values[name] for name in self.names)
        self.found: dict[Cell, Any] = {}
        """The metric in each cell that has one."""
        self._tried: set[Cell] = set()
        self._gave_up = False

    def try_cells(self, cells: Iterable[Cell]) -> None:
        new = [cell for cell in cells if cell not in self._tried]
        measured = self.study.measure(self.names, new, [self.column], counted=False)
        self._tried.update(new)
        self.found |= {c: v for c, (v,) in zip(new, measured, strict=True) if v is not None}

    def distance(self, cell: Cell) -> float:
        return abs(self.goal.gap(self.found[cell]))

    def improves(self, cell: Cell, distance: float) -> bool:
        return self.goal.relation != "target" or self.distance(cell) <= distance

    def steps(self, first: Cell, second: Cell) -> float:
        pairs = zip(self.axes, first, second, strict=True)
        return sum(axis.input.steps_between(one, other) for axis, one, other in pairs)

    def ranked(self) -> list[Cell]:
        return sorted(self.found, key=lambda c: (self.distance(c), self.steps(c, self.current)))

    def has_crossed(self) -> bool:
        """Whether some cell meets the goal, or there are cells on both sides of it."""
        sides = {self.goal.side(value) for value in self.found.values()}
        one_sided = self.goal.relation != "target"
        return (
            0 in sides
            or len(sides) > 1
            or (one_sided and any(map(self.goal.admits, self.found.values())))
        )

    def widen(self) -> None:
        """Take ever longer strides outward, then close in on where the goal was crossed."""
        usual_side = {self.goal.side(value) for value in self.found.values()}
        try:
            with budget.keeping_back(0.4):
                while not self.has_crossed() and (wider := self._wider()) != self.axes:
                    most = _VALUES_WHEN_WIDENED[len(wider)]
                    fewer = [
                        a._replace(values=thinned(a.values, most)) if self._is_free(a) else a
                        for a in wider
                    ]
                    self.try_cells(_cells(self.study, fewer))
                    self.axes = wider
            with budget.keeping_back(0.2):
                if self.found and not self.has_crossed():
                    self._follow_to_the_last_valid()
                if self.has_crossed() and usual_side:
                    self._close_in(usual_side.pop())
        except LimitError:
            self._gave_up = not self.has_crossed()

    def _is_free(self, axis: Axis) -> bool:
        is_number = isinstance(axis.input, Integer)
        return is_number and not axis.chosen and not leaders_of(axis, self.axes)

    def _wider(self) -> list[Axis]:
        def wider(axis: Axis) -> Axis:
            assert isinstance(axis.input, Integer)
            whole, low, high = axis.input.whole_range(self.study.values), *_ends(axis)
            more = (high - low + 1) * (_WIDENING - 1) // 2
            values = range(max(low - more, whole.start), min(high + more + 1, whole.stop))
            is_wider = values and (values[0] < low or values[-1] > high)
            return Axis(axis.input, values) if is_wider else axis

        return [wider(axis) if self._is_free(axis) else axis for axis in self.axes]

    def _follow_to_the_last_valid(self) -> None:
        """A stride can step from valid values to invalid ones, over better ones in between."""
        best = self.ranked()[0]
        if invalid := self._tried - self.found.keys():
            nearest = min(sorted(invalid, key=str), key=lambda cell: self.steps(cell, best))
            self._bisect(best, nearest, lambda cell: cell not in self.found)

    def _bisect(self, short: Cell, past: Cell, is_past: Callable[[Cell], bool]) -> Cell:
        """The first cell that is past, on the way from one to the other."""
        while (middle := self._halfway(short, past)) not in (short, past):
            self.try_cells([middle])
            short, past = (short, middle) if is_past(middle) else (middle, past)
        return past

    def _close_in(self, usual_side: int) -> None:
        def is_past(cell: Cell) -> bool:
            return cell in self.found and self.goal.side(self.found[cell]) != usual_side

        past = min(filter(is_past, self.found), key=lambda cell: self.steps(cell, self.current))
        short = min((c for c in self.found if not is_past(c)), key=lambda c: self.steps(c, past))
        past = self._bisect(short, past, is_past)
        around = [
            Axis(a.input, [v for v in range(at - _NEIGHBORS, at + _NEIGHBORS + 1) if v in a.values])
            if self._is_free(a)
            else Axis(a.input, [at])
            for a, at in zip(self.axes, past, strict=True)
        ]
        self.try_cells(grid(around))

    def _halfway(self, first: Cell, second: Cell) -> Cell:
        return tuple(
            (one + other) // 2 if self._is_free(axis) else other
            for axis, one, other in zip(self.axes, first, second, strict=True)
        )

    def notes(self) -> list[Note]:
        if not self.found:
            return [warning(f"{self.column.label} has no value for any of these inputs.")]
        closest = self.ranked()[0]
        if not self.has_crossed():
            return [warning(self._beyond(closest))]
        if any(map(self.goal.admits, self.found.values())):
            return []
        side = self.goal.side(self.found[closest])
        across = [cell for cell, value in self.found.items() if self.goal.side(value) != side]
        neighbor = min(across, key=lambda cell: self.steps(cell, closest))
        return [
            warning(
                "The goal is out of reach, as it lies between two neighboring values: "
                f"{self._worded(closest)}, and {self._worded(neighbor)}. "
                "Widen the goal, or vary another input."
            )
        ]

    def _beyond(self, closest: Cell) -> str:
        ranges = listed(
            f"{axis.input.label} from {low:,} to {high:,}"
            for axis in self.axes
            if isinstance(axis.input, Integer) and _ends(axis)[0] is not None
            for low, high in [_ends(axis)]
        )
        advice = "Vary another input."
        if any(axis.chosen for axis in self.axes):
            advice = "Widen the ranges, or vary another input."
        if self._gave_up:
            advice = "Values further out are too much work to search. Give a narrow range there."
        where = f", as it lies beyond the range of {ranges}" if ranges else ""
        return f"The goal is out of reach{where}. The closest is {self._worded(closest)}. {advice}"

    def _worded(self, cell: Cell) -> str:
        inputs = (
            f"{a.input.label} {a.input.shown(v)}" for a, v in zip(self.axes, cell, strict=True)
        )
        return f"{show(self.found[cell], self.column.kind)}, with {listed(inputs)}"


def _ends(axis: Axis) -> tuple[int, int]:
    values = in_order(axis).values
    return values[0], values[-1]
