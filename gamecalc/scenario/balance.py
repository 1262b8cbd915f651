"""Whether results are within their targets. The app and `gamecalc run` give the same verdicts."""

from collections.abc import Mapping
from typing import NamedTuple

from gamecalc.errors import InputError
from gamecalc.formatting import Kind, show
from gamecalc.report import Column, Result
from gamecalc.whatif.view import Band

_ROUNDING = 1e-12


class Check(NamedTuple):
    metric: Column
    value: float | None
    target: Band

    @property
    def is_met(self) -> bool:
        if self.value is None:
            return False
        (low, high), slack = self.target.ends, _ROUNDING * abs(self.value)
        return low - slack <= self.value <= high + slack

    @property
    def verdict(self) -> str:
        if self.is_met or self.value is None:
            return "In range" if self.is_met else "No value"
        return "Too low" if self.value < self.target.ends[0] else "Too high"

    def on_a_scale(self) -> tuple[float, float, float]:
        """The target's ends and the value, from 0 to 1 along a scale with room around them.

        >>> Check(Column("", "", Kind.NUMBER), 6, Band(4, None)).on_a_scale()
        (0.25, 1, 0.75)
        """
        known = [number for number in (*self.target, self.value) if number is not None]
        least, width = min(known), max(known) - min(known)

        def share(number: float | None, otherwise: float) -> float:
            if number is None:
                return otherwise
            return 0.25 + (number - least) / width / 2 if width else 0.5

        return share(self.target.low, 0), share(self.target.high, 1), share(self.value, 0)

    def worded(self) -> tuple[str, str]:
        """The value and the target. They get every digit where rounding would hide a miss."""
        value, low, high = (show(number, self.metric.kind) for number in (self.value, *self.target))
        if not self.is_met and self.value is not None and value in (low, high):
            return str(self.value), target_words(self.target, Kind.TEXT)
        return value, target_words(self.target, self.metric.kind)


def target_words(target: Band, kind: Kind) -> str:
    """
    >>> target_words(Band(0.5, None), Kind.CHANCE), target_words(Band(4, 6), Kind.NUMBER)
    ('at least 50.00%', '4 to 6')
    """
    low, high = (str(end) if kind is Kind.TEXT else show(end, kind) for end in target)
    if target.low is None or target.high is None:
        return f"at most {high}" if target.low is None else f"at least {low}"
    return f"{low} to {high}"


def checks(result: Result, expect: Mapping[str, Band]) -> list[Check]:
    found = []
    for name, target in expect.items():
        metric = result.answer.metric(name).column
        if not metric.kind.is_numeric:
            raise InputError(f"{name} is not a number, so it can't have a range.")
        found.append(Check(metric, result.metrics[name], target))
    return found
