"""What the what-if tools are set to, as values that a link or a file can hold."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamecalc.errors import InputError, quoted

_RANGE = re.compile(r"\s*(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})\s*(?::\s*(-?[0-9]{1,18})\s*)?")


class Varied(NamedTuple):
    """An input to vary, as `--vary` is written: NAME, NAME=LOW..HIGH[:STEP] or NAME=A,B,C.

    >>> Varied.read("target=2..10:4").values()
    range(2, 11, 4)
    >>> print(Varied.over("target", range(8, 15)))
    target=8..14
    """

    name: str
    written: str = ""
    """The values, kept as they were entered. Empty leaves them to the tool."""

    @classmethod
    def read(cls, text: str) -> "Varied":
        name, equals, written = text.rpartition("=")
        return cls(name, written) if equals else cls(text)

    @classmethod
    def between(cls, name: str, low: int, high: int, step: int = 1) -> "Varied":
        return cls(name, f"{low}..{high}" + (f":{step}" if step != 1 else ""))

    @classmethod
    def over(cls, name: str, values: Sequence[Any]) -> "Varied":
        if isinstance(values, range):
            return cls.between(name, values[0], values[-1], values.step)
        return cls(name, ",".join(str(value).lower() for value in values))

    def __str__(self) -> str:
        return f"{self.name}={self.written}" if self.written or "=" in self.name else self.name

    @property
    def bounds(self) -> tuple[int, int, int] | None:
        """From, to and step, where the values are written as a range."""
        match = _RANGE.fullmatch(self.written)
        return match and (int(match[1]), int(match[2]), int(match[3] or 1))

    def values(self) -> Sequence[Any] | None:
        if self.bounds is None:
            return self.written.split(",") if self.written else None
        low, high, step = self.bounds
        if low > high or step < 1:
            raise InputError(
                f"The range {quoted(self.written)} has no values. It must run from low to high, "
                "with a step above 0."
            )
        return range(low, high + 1, step)


class Band(NamedTuple):
    """A range of results: LOW..HIGH, where either end may be left open, or one value.

    >>> Band.read("0.6.."), str(Band(0.5, 0.7)), str(Band(5, 5))
    (Band(low=0.6, high=None), '0.5..0.7', '5')
    """

    low: float | None
    high: float | None

    @classmethod
    def read(cls, text: str) -> "Band":
        low, dots, high = text.partition("..")
        band = cls(_number(low), _number(high if dots else low))
        if band == (None, None):
            raise ValueError("write a number, or a range such as 0.6..0.7")
        return band

    def __str__(self) -> str:
        low, high = ("" if end is None else repr(end).removesuffix(".0") for end in self)
        return low if low == high else f"{low}..{high}"

    @property
    def ends(self) -> tuple[float, float]:
        """Lowest first, with an open end as infinity."""
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        return min(low, high), max(low, high)


def _number(text: str) -> float | None:
    if not text.strip():
        return None
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < 1e15:
        raise ValueError(f"{quoted(text)} is not a number")
    return number
