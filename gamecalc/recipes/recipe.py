"""What every form's fields can do: write a formula, and be read back from one."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gamecalc.dice.formula import Formula, read
from gamecalc.dice.notation.parser import Constant
from gamecalc.errors import GamecalcError

_LINE_LENGTH = 58
_RANGE = re.compile(r"[^\S\n]*in[^\S\n]+-?[0-9]+ *\.\. *-?[0-9]+")


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_validate(dict(self) | changes)


class Recipe(Fields):
    @abstractmethod
    def formula(self) -> str:
        """With the numbers that a designer would change as sliders."""

    @classmethod
    @abstractmethod
    def _guess(cls, formula: Formula) -> Self | None:
        """The fields that would have written this formula, if any would."""

    def _describes(self, formula: Formula) -> bool:
        own = read(self.formula(), ())
        return own.defaults == formula.defaults and rules_of(own) == rules_of(formula)

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None unless the fields say all that the formula does."""
        try:
            formula = read(text, ())
            recipe = cls._guess(formula)
            return recipe if recipe and recipe._describes(formula) else None
        except (GamecalcError, ValidationError):
            return None

    def written_over(self, text: str) -> str:
        """Where just a slider's number changes, the user's names, ranges and notes stay."""
        before, fresh = self.read(text), self.formula()
        if before is None or before.formula() == text:
            return fresh
        for candidate in _one_number_changed(text, before.formula(), fresh):
            if (after := self.read(candidate)) and after.formula() == fresh:
                return candidate
        return fresh


def whole(default: int | None, title: str, low: int, high: int, help: str | None = None) -> Any:
    """A form's field for a whole number."""
    return Field(default, title=title, ge=low, le=high, description=help)


def slider(name: str, value: int, low: int, high: int) -> str:
    """
    >>> slider("dice", 14, 1, 12)
    'dice = 14 in 1..14'
    """
    return f"{name} = {value} in {min(low, value)}..{max(high, value)}"


def slider_lines(*sliders: str) -> list[str]:
    """As many to a line as fit in the formula box."""
    lines: list[str] = []
    for each in sliders:
        if lines and len(f"{lines[-1]}; {each}") <= _LINE_LENGTH:
            lines[-1] += f"; {each}"
        else:
            lines.append(each)
    return lines


def rules_of(formula: Formula) -> str:
    """A formula without its sliders, its notes and its layout.

    >>> rules_of(Formula("n = 2 in 1..4; r = (n)d6  # the roll\\nr  >= 7"))
    'r = (n)d6\\nr >= 7'
    """
    text = formula.text
    for constant in reversed(formula.constants):
        text = text[: text.rindex(constant.name, 0, constant.span.start)] + _after(text, constant)
    steps = re.split(r"[;\n]", re.sub("#.*", "", text))
    return "\n".join(" ".join(step.split()) for step in steps if step.strip())


def _after(text: str, constant: Constant) -> str:
    written_range = _RANGE.match(text, constant.span.end)
    return text[written_range.end() if written_range else constant.span.end :]


def _one_number_changed(text: str, before: str, after: str) -> Iterator[str]:
    """Each way to make in `text` the one change of a number that leads from `before` to `after`."""
    old, new = read(before, ()).defaults, read(after, ()).defaults
    for name in old:
        value = new.get(name, 0)  # a form leaves out a bonus of 0
        for constant in read(text, ()).constants:
            if constant.value == old[name] != value:
                yield _with_value(text, constant, value)


def _with_value(text: str, constant: Constant, value: int) -> str:
    if constant.range is None:
        return constant.rewritten(value)
    low, high = constant.range
    widened = f"{value} in {min(low, value)}..{max(high, value)}"
    return text[: constant.span.start] + widened + _after(text, constant)
