"""Messages that point at a place in a formula."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamecalc.errors import InputError, Remedy

_CONTEXT = 40


@dataclass(frozen=True, slots=True)
class Span:
    formula: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.formula[self.start : self.end]

    def to(self, last: "Span") -> "Span":
        return Span(self.formula, self.start, last.end)

    def replaced(self, text: str) -> str:
        """The whole formula with this part rewritten."""
        return self.formula[: self.start] + text + self.formula[self.end :]

    def pointer(self) -> str:
        """The line that the span starts on, with carets under it.

        >>> print(Span("2d6 + bonsu", 6, 11).pointer())
        2d6 + bonsu
              ^^^^^
        """
        before = self.formula[: self.start].rpartition("\n")[2][-_CONTEXT:]
        rest = self.formula[self.start :].partition("\n")[0][: 2 * _CONTEXT]
        carets = "^" * max(1, min(self.end - self.start, len(rest)))
        return f"{before}{rest}\n{' ' * len(before)}{carets}".replace("\t", " ")


class Reading(NamedTuple):
    """One thing that a formula may have been meant to say."""

    meaning: str
    formula: str


class Hint(NamedTuple):
    """A remark on a formula that was accepted, with what else it may have meant."""

    message: str
    alternative: Reading | None = None


class FormulaError(InputError):
    """A formula that cannot be used. An ambiguous one carries its possible `readings`."""

    def __init__(
        self,
        message: str,
        span: Span,
        readings: Sequence[Reading] = (),
        *,
        remedies: Iterable[Remedy] = (),
    ) -> None:
        super().__init__(message, remedies=remedies)
        self.args = (message, span, readings)
        self.span = span
        self.readings = tuple(readings)

    def __str__(self) -> str:
        choices = [f"{meaning}: {formula}" for meaning, formula in self.readings]
        return "\n".join([super().__str__(), self.span.pointer(), *choices])


class AmbiguousError(FormulaError):
    """Notation that could be read in several ways, with the text that would say each of them."""

    def __init__(self, problem: str, span: Span, rewrites: Mapping[str, str]) -> None:
        readings = [Reading(meaning, span.replaced(text)) for meaning, text in rewrites.items()]
        super().__init__(f"{problem} Choose what you mean.", span, readings)
        self.args = (problem, span, rewrites)
        self.problem, self.rewrites = problem, rewrites
