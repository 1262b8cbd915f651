"""Where to look when nobody has said: around the current design, where the result moves."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from gamecalc import budget
from gamecalc.calculator import Input, Integer
from gamecalc.errors import LimitError
from gamecalc.report import Column, Value
from gamecalc.whatif.study import Axis, Study, thinned

MOST_VALUES = 24

_SHORT_RANGE = 12
_ROUND_NUMBERS = (8, 10, 12, 16, 20, 24, 30, 40, 60)
_FLAT = 0.005
"""A tail is flat while it stays within this share of the whole swing."""
_SECONDS_TO_PROBE = 0.25


class Nearby:
    """The default axes of a study, for one metric."""

    def __init__(self, study: Study, metric: Column) -> None:
        self.study, self.metric = study, metric
        self._probed: dict[str, list[tuple[Any, Value]]] = {}

    def moving(self, likeliest: Sequence[str] = ()) -> Iterator[str]:
        """The inputs that change the metric. An advanced one must be among the `likeliest`."""
        inputs = self.study.inputs
        usual = [name for name, each in inputs.items() if not each.advanced]
        for name in dict.fromkeys([*filter(inputs.__contains__, likeliest), *usual]):
            is_set = self.study.values[name] is not None
            if is_set and _moves([outcome for _, outcome in self._probe(name)]):
                yield name

    def axis(self, name: str) -> Axis:
        """The input's window, without the tails where the metric has stopped moving."""
        each, current = self.study.inputs[name], self.study.values[name]
        window = _window(each, self.study)
        if isinstance(window, range) and len(window) > MOST_VALUES // 4:
            low, high = _without_flat_tails(self._probe(name)) or (window[0], window[-1])
            if current is not None:
                low, high = min(low, current), max(high, current)
            window = stepped(range(low, high + 1, window.step), current, MOST_VALUES)
        return Axis(each, window)

    def _probe(self, name: str) -> list[tuple[Any, Value]]:
        """The metric along the window, at as many values as a moment allows."""
        if name not in self._probed:
            window = _window(self.study.inputs[name], self.study)
            found = {self.study.values[name]: self._at(name, self.study.values[name])}
            until = budget.seconds_left() - _SECONDS_TO_PROBE
            for most in (2, 5, 9, MOST_VALUES + 1):
                for value in thinned(window, most):
                    if value not in found and (most == 2 or budget.seconds_left() > until):
                        found[value] = self._at(name, value)
            self._probed[name] = [(v, found[v]) for v in _in_order(found, window)]
        return self._probed[name]

    def _at(self, name: str, value: Any) -> Value:
        try:
            with budget.keeping_back(0.85):
                return self.study.measure([name], [(value,)], [self.metric], counted=False)[0][0]
        except LimitError:
            return None  # too large to be a default


def _in_order(values: dict[Any, Value], window: Sequence[Any]) -> list[Any]:
    if isinstance(window, range):
        return sorted(value for value in values if value is not None)
    return [value for value in window if value in values]


def _window(each: Input, study: Study) -> Sequence[Any]:
    """From about nothing to about double. Its ends are round, so it seldom shifts with a slider."""
    current = study.values[each.name]
    if not isinstance(each, Integer) or current is None or each.step > 1:
        return each.span(study.values)
    whole = each.whole_range(study.values)
    if len(whole) <= _SHORT_RANGE:
        return whole
    reach = _round_up(2 * abs(current))
    if each.useful and not each.written:
        useful = each.span(study.values) or [current]
        low, high = min(useful[0], current), max(useful[-1], current)
        if len(useful) <= MOST_VALUES or each.follows:
            return range(low, high + 1)
    crosses_zero = current <= 0 or (whole.start < 0 and len(whole) <= 2 * MOST_VALUES)
    low = -reach // (1 if current < 0 else 2) if crosses_zero else 0
    return range(max(low, whole.start), min(reach + 1, whole.stop))


def _round_up(number: int) -> int:
    """
    >>> _round_up(6), _round_up(24), _round_up(72), _round_up(1_100)
    (8, 24, 80, 1200)
    """
    scale = 1
    while number > _ROUND_NUMBERS[-1] * scale:
        scale *= 10
    return next(each * scale for each in _ROUND_NUMBERS if each * scale >= number)


def _moves(outcomes: Sequence[Value]) -> bool:
    known = [outcome for outcome in outcomes if isinstance(outcome, int | float)]
    return bool(known) and not math.isclose(min(known), max(known), rel_tol=1e-9)


def _without_flat_tails(line: Sequence[tuple[int, Value]]) -> tuple[int, int] | None:
    points = [(value, outcome) for value, outcome in line if isinstance(outcome, int | float)]
    outcomes = [outcome for _, outcome in points]
    if not _moves(outcomes):
        return (points[0][0], points[-1][0]) if len(points) > 1 else None
    slack = _FLAT * (max(outcomes) - min(outcomes))
    places = range(len(points))
    first = next(place for place in places if abs(outcomes[place] - outcomes[0]) > slack)
    last = next(place for place in places[::-1] if abs(outcomes[place] - outcomes[-1]) > slack)
    return points[max(first - 2, 0)][0], points[min(last + 2, len(points) - 1)][0]


def stepped(values: range, through: int | None, most: int) -> range:
    """About so many of the values, an equal step apart, with the current one among them.

    >>> stepped(range(1, 81), 36, 20)
    range(4, 81, 4)
    """
    if len(values) <= most:
        return values
    step = math.ceil(len(values) / most) * values.step
    anchor = values[0] if through is None else through
    return range(values[0] + (anchor - values[0]) % step, values[-1] + 1, step)
