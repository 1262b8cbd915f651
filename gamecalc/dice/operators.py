"""What each sign and function does to single values."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from gamecalc.dice.errors import FormulaError, Span
from gamecalc.dice.values import Face, Number, matched_as, number_on

MAX_DIGITS = 60
_TOO_LARGE = 10**MAX_DIGITS

Operation = Callable[[Number, Number], Number]
"""Only == and != are ever given a label in place of a number."""

COMPARISONS: dict[str, Operation] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
UNARY: dict[str, Callable[[Number], Number]] = {
    "-": lambda value: -value,
    "not": operator.not_,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": lambda value: max(value, -value),
}
RECASTS: dict[str, Callable[[Face], Face]] = {"numbers": number_on, "sets": matched_as}
_BINARY: dict[str, Operation] = COMPARISONS | {
    "+": operator.add,
    "-": operator.sub,
    "min": min,
    "max": max,
}
_RISKY: dict[str, Operation] = {
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}


class Test(NamedTuple):
    """A condition on one die."""

    operator: str
    target: Number

    def passes(self, face: Face) -> bool:
        return bool(COMPARISONS[self.operator](number_on(face), self.target))


def operation(sign: str, span: Span) -> Operation:
    """The function for a sign between two values. Its faults are reported at the span."""
    if sign in _BINARY:
        return _BINARY[sign]
    function = _RISKY[sign]

    def guarded(left: Number, right: Number) -> Number:
        try:
            value = function(left, right)
        except ZeroDivisionError:
            raise FormulaError(
                "This can divide by zero. Rule that out with if, or divide by max(1, ...).", span
            ) from None
        if abs(value.numerator) >= _TOO_LARGE or value.denominator >= _TOO_LARGE:
            raise FormulaError(
                f"This gives a number of more than {MAX_DIGITS} digits. Use smaller numbers.", span
            )
        return value.numerator if value.denominator == 1 else value

    return guarded
