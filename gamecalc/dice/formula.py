"""A formula that is read once and can then be counted with any values of its constants."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any

from gamecalc import budget
from gamecalc.cache import cached
from gamecalc.dice.distribution import Distribution, Outcome
from gamecalc.dice.errors import FormulaError, Span
from gamecalc.dice.exact.evaluator import Evaluator
from gamecalc.dice.exact.planner import plan
from gamecalc.dice.exact.weights import Weights
from gamecalc.dice.notation.checker import Shape, check
from gamecalc.dice.notation.parser import parse
from gamecalc.dice.terms import DEFAULT_DEPTH

_FRAMES_PER_LEVEL = 12


class Formula:
    def __init__(self, text: str, given: Sequence[str] = ()) -> None:
        """`given` names are whole numbers that the caller supplies, as a battle does its armies."""
        self.text = text
        self.written, self.constants, hints = parse(text)
        self.defaults = {constant.name: constant.value for constant in self.constants}
        for name in given:
            if name in self.defaults:
                raise FormulaError(
                    f'"{name}" already has a value here. Remove the line that sets it.',
                    Span(text, text.index(name), text.index(name) + len(name)),
                )
        _allow_recursion(sum(1 for _ in self.written.descendants()))
        self.checked = check(self.written, [*given, *self.defaults])
        self.hints = hints + self.checked.hints
        self.shapes = self.checked.shapes
        self.plan = plan(self.checked.steps, self.checked.parts)
        self.explodes = any(factor.node.explodes for factor in self.plan.factors)

    def odds(self, values: Mapping[str, int] | None = None, depth: int = DEFAULT_DEPTH) -> "Odds":
        return Odds(self, self.defaults | dict(values or {}), depth)

    def factor(self, index: int, values: Mapping[str, int]) -> Weights:
        """Just one of the plan's factors, at the default depth."""
        return Evaluator(self.plan, values, DEFAULT_DEPTH).weights(self.plan.factors[index].node)


@cached(lambda formula: 5_000 + 1_500 * len(formula.text))
def read(text: str, given: tuple[str, ...]) -> Formula:
    with budget.limited():
        return Formula(text, given)


def _allow_recursion(nodes: int) -> None:
    """A long sum or chain of steps is a deep tree, though it has no nesting to refuse."""
    frames = 500 + nodes * _FRAMES_PER_LEVEL
    if frames > sys.getrecursionlimit():
        sys.setrecursionlimit(frames)


class Odds:
    """A formula's results: each on its own, and all together only when that is asked for."""

    def __init__(self, formula: Formula, values: Mapping[str, int], depth: int) -> None:
        self._formula, self._values, self._depth = formula, values, depth
        self.factors = self._counted(uncut=False)
        self._parts: dict[int, Distribution] = {}

    def _counted(self, *, uncut: bool) -> list[Weights]:
        evaluator = Evaluator(self._formula.plan, self._values, self._depth, uncut=uncut)
        with budget.limited():
            return [evaluator.weights(factor.node) for factor in self._formula.plan.factors]

    @cached_property
    def truncated(self) -> Fraction:
        if not self._formula.explodes:
            return Fraction(0)
        whole = (Fraction(sum(w.counts.values()), w.total) for w in self._counted(uncut=True))
        return 1 - math.prod(whole, start=Fraction(1))

    def part(self, position: int) -> Distribution:
        if position not in self._parts:
            self._parts[position] = self._marginal(position)
        return self._parts[position]

    def _marginal(self, position: int) -> Distribution:
        for (positions, _), weights in zip(self._formula.plan.factors, self.factors, strict=True):
            if position in positions:
                if len(positions) > 1:
                    weights = weights.map(itemgetter(positions.index(position)))
                shapes = [self._formula.shapes[position]]
                return Distribution(in_order(weights.counts, shapes), lambda: self.truncated)
        raise IndexError(position)

    @cached_property
    def joint(self) -> Distribution:
        if len(self._formula.shapes) == 1:
            return self.part(0)
        joint = self.factors[0]
        if len(self.factors) > 1:
            with budget.limited():
                joint = self._product()
        return Distribution(in_order(joint.counts, self._formula.shapes), lambda: self.truncated)

    def _product(self) -> Weights:
        joint = Weights.certain(())
        order: list[int] = []
        for (positions, _), weights in zip(self._formula.plan.factors, self.factors, strict=True):
            tuples = weights if len(positions) > 1 else weights.map(lambda value: (value,))
            joint = joint.combine(tuples, lambda left, right: left + right)
            order += positions
        places = sorted(range(len(order)), key=order.__getitem__)
        return joint.map(lambda values: tuple(values[place] for place in places))


def in_order(counts: Mapping[Any, int], shapes: Sequence[Shape]) -> Mapping[Outcome, int]:
    """Outcomes as their proper types: numbers rising, then labels in the order they are written."""
    values = counts if len(shapes) == 1 else chain.from_iterable(counts)
    if all(shape.numbers for shape in shapes) and set(map(type, values)) == {int}:
        rising = sorted(counts)
        return counts if rising == list(counts) else {each: counts[each] for each in rising}
    budget.spend(20 * len(counts) * len(shapes))
    keys = [_sort_key(shape) for shape in shapes]
    if len(shapes) == 1:
        return {proper(v, shapes[0]): counts[v] for v in sorted(counts, key=keys[0])}
    ordered = sorted(counts, key=lambda row: [key(v) for key, v in zip(keys, row, strict=True)])
    return {tuple(map(proper, row, shapes)): counts[row] for row in ordered}


def proper(value: Any, shape: Shape) -> Outcome:
    """Counting treats yes as 1 and 2/1 as 2, so a result's type comes from its shape."""
    if shape.yes_no:
        return bool(value)
    return value if isinstance(value, str) or value.denominator != 1 else int(value)


def _sort_key(shape: Shape) -> Callable[[Any], Any]:
    if not shape.labels:
        return lambda value: value
    places = {label: place for place, label in enumerate(shape.labels, 1)}
    return lambda value: (places[value], 0) if isinstance(value, str) else (0, value)
