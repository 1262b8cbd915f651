"""Check what each part of a formula stands for, and spell out what was left implicit.

Afterwards every name is unique, every node is either a pool or one value, and `bands`, `and` and
`or` have become `if`.
"""

import re
from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from gamecalc.dice.errors import FormulaError, Hint
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node
from gamecalc.dice.operators import COMPARISONS
from gamecalc.errors import suggest
from gamecalc.formatting import listed


@dataclass(frozen=True)
class Shape:
    """What a value, or each die of a pool, can be."""

    numbers: bool = False
    yes_no: bool = False
    labels: tuple[str, ...] = ()
    symbols: frozenset[str] | None = None


NUMBER = Shape(numbers=True)
YES_NO = Shape(yes_no=True)
Typed = tuple[Node, Shape]


class Checked(NamedTuple):
    steps: tuple[tree.Step, ...]
    parts: tuple[Node, ...]
    """The result, or each result of `show`."""
    shapes: tuple[Shape, ...]
    hints: tuple[Hint, ...]


def check(block: tree.Block, given: Iterable[str]) -> Checked:
    """`given` names are whole numbers that come from outside, as constants do."""
    checker = _Checker(given)
    steps = checker.steps(block.steps)
    written = block.result.parts if isinstance(block.result, tree.Show) else (block.result,)
    parts, shapes = zip(*map(checker.value, written), strict=True)
    hints = tuple(
        Hint(f'"{name}" is never used, so it has no effect on the result.')
        for name in checker.unused.values()
    )
    return Checked(steps, parts, shapes, hints)


class _Checker:
    def __init__(self, given: Iterable[str]) -> None:
        self.scope: ChainMap[str, tuple[str, bool, Shape]] = ChainMap(
            {name: (name, False, NUMBER) for name in given}
        )
        self.unused: dict[str, str] = {}
        self.defined = 0

    def fresh(self, name: str) -> str:
        self.defined += 1
        return f"{name}#{self.defined}"

    def steps(self, steps: Iterable[tree.Step]) -> tuple[tree.Step, ...]:
        checked = []
        for name, span, written in steps:
            value, shape = self.typed(written)
            unique = self.fresh(name)
            self.scope[name] = (unique, value.is_pool, shape)
            self.unused[unique] = name
            checked.append(tree.Step(unique, span, value))
        return tuple(checked)

    def value(self, written: Node) -> Typed:
        return _as_value(*self.typed(written))

    def number(self, written: Node) -> Node:
        node, shape = self.value(written)
        _require_numbers(node, shape)
        return node

    def pool(self, written: Node) -> Typed:
        node, shape = self.typed(written)
        return _as_pool(node), shape

    def number_pool(self, written: Node) -> Node:
        node, shape = self.pool(written)
        _require_numbers(node, shape)
        return node

    def as_die(self, written: Node) -> Typed:
        """A result as one die of a pool: its total, or all of its symbols."""
        node, shape = self.typed(written)
        if shape.symbols is not None:
            return tree.Read(node.span, node, "symbols"), shape
        return _as_value(node, shape)

    def typed(self, node: Node) -> Typed:
        match node:
            case tree.Literal(value=str(label)):
                return node, Shape(labels=(label,))
            case tree.Literal():
                return node, NUMBER
            case tree.Name():
                return self.name(node)
            case tree.Unary():
                return node.mapped(self.number), YES_NO if node.operator == "not" else NUMBER
            case tree.Binary():
                return self.binary(node)
            case tree.If():
                condition = self.number(node.condition)
                return _branch(node, condition, self.typed(node.then), self.typed(node.otherwise))
            case tree.Bands():
                return self.bands(node)
            case tree.Block():
                self.scope = self.scope.new_child()
                steps = self.steps(node.steps)
                result, shape = self.typed(node.result)
                self.scope = self.scope.parents
                return _block(node, steps, result), shape
            case tree.Reader():
                return self.reader(node), NUMBER
        return self.dice(node)

    def name(self, node: tree.Name) -> Typed:
        if node.name not in self.scope:
            advice = f"Give it a value on an earlier line, as in: {node.name} = 3"
            if counted := re.fullmatch(r"(\w+?)(d[0-9]\w*)", node.name):
                advice = f"For a named number of dice, write ({counted[1]}){counted[2]}."
            raise FormulaError(
                f'Nothing is called "{node.name}".{suggest(node.name, self.scope)} {advice}',
                node.span,
            )
        unique, is_pool, shape = self.scope[node.name]
        self.unused.pop(unique, None)
        return (tree.PoolName if is_pool else tree.Name)(node.span, unique), shape

    def binary(self, node: tree.Binary) -> Typed:
        span = node.span
        if node.operator in ("==", "!="):
            (left, left_shape), (right, right_shape) = self.value(node.left), self.value(node.right)
            _require_comparable(node, left_shape, right_shape)
            return tree.Binary(span, node.operator, left, right), YES_NO
        left, right = self.number(node.left), self.number(node.right)
        if node.operator in ("and", "or"):
            right = tree.Binary(span, "!=", right, tree.Literal(span, 0))
            if node.operator == "and":
                return tree.If(span, left, right, tree.Literal(span, 0)), YES_NO
            return tree.If(span, left, tree.Literal(span, 1), right), YES_NO
        shape = YES_NO if node.operator in COMPARISONS else NUMBER
        return tree.Binary(span, node.operator, left, right), shape

    def bands(self, node: tree.Bands) -> Typed:
        step = tree.Step(self.fresh("bands"), node.span, self.number(node.value))
        starts = [self.number(start) for start in node.starts]
        for earlier, later in pairwise(s for s in starts if isinstance(s, tree.Literal)):
            if float(later.value) <= float(earlier.value):
                raise FormulaError(
                    "Write bands from the lowest up: each start is higher.", later.span
                )
        *bands, result = [self.typed(band) for band in node.bands]
        for start, band in zip(starts[::-1], bands[::-1], strict=True):
            below = tree.Binary(node.span, "<", tree.Name(node.span, step.name), start)
            result = _branch(node, below, band, result)
        return _block(node, (step,), result[0]), result[1]

    def reader(self, node: tree.Reader) -> Node:
        match node:
            case tree.Symbol(symbol=symbol):
                pool, shape = self.pool(node.pool)
                if symbol not in (shape.symbols or ()):
                    known = sorted(shape.symbols or ())
                    advice = f"They have {listed(known)}." if known else "Add it: d{hit, blank}.hit"
                    raise FormulaError(
                        f'No face here has the symbol "{symbol}".{suggest(symbol, known)} {advice}',
                        node.span,
                    )
                return replace(node, pool=pool)
            case tree.Count(success=(("==" | "!=") as operator, written), failure=None):
                (pool, shape), (target, target_shape) = self.pool(node.pool), self.value(written)
                if shape.symbols is not None:
                    _require_numbers(pool, shape)
                _require_comparable(node, shape, target_shape)
                return tree.Count(node.span, pool, tree.Condition(operator, target))
            case tree.Read(function="setsize"):
                rank = self.number(node.rank) if node.rank else None
                return replace(node, pool=self.pool(node.pool)[0], rank=rank)
        return node.mapped(lambda c: self.number_pool(c) if c is node.pool else self.number(c))

    def dice(self, node: Node) -> Typed:
        match node:
            case tree.Dice(die=die):
                shape = _shape_of_faces(die.faces)
                if any(die[2:]):
                    _require_numbers(node, shape)
                return node.mapped(self.number), shape
            case tree.Draw():
                return node.mapped(self.number), _shape_of_faces(node.cards)
            case tree.Repeat():
                count, (body, shape) = self.number(node.count), self.as_die(node.body)
                return tree.Repeat(node.span, count, body), shape
            case tree.Totals() | tree.Join():
                read = self.as_die if isinstance(node, tree.Totals) else self.pool
                parts, shapes = zip(*map(read, node.parts), strict=True)
                return replace(node, parts=parts), _merged(node, shapes)
            case tree.Keep():
                pool = self.number_pool(node.pool)
                return tree.Keep(node.span, pool, node.rule, self.number(node.amount)), NUMBER
            case tree.Opposed(rule="cancel"):
                (left, shape), (right, other) = self.pool(node.left), self.pool(node.right)
                return replace(node, left=left, right=right), _merged(node, [shape, other])
        return node.mapped(self.number_pool), NUMBER


def _shape_of_faces(faces: Iterable[tree.Face]) -> Shape:
    marked = [face.first for face in faces if isinstance(face.first, tuple)]
    if not marked:
        return NUMBER
    return Shape(symbols=frozenset(name for symbols in marked for name, _ in symbols))


def _merged(node: Node, shapes: Iterable[Shape]) -> Shape:
    def merge(a: Shape, b: Shape) -> Shape:
        if a.symbols is not None and b.symbols is not None:
            return Shape(symbols=a.symbols | b.symbols)
        if a.symbols is not None or b.symbols is not None:
            raise FormulaError(
                "Symbol dice can't be mixed with numbers or labels. Count a symbol first, "
                "as in r.hit, or write d{blank} for no symbols.",
                node.span,
            )
        if a == b:
            return a
        numbers = a.numbers or a.yes_no or b.numbers or b.yes_no
        return Shape(numbers=numbers, labels=tuple(dict.fromkeys(a.labels + b.labels)))

    return reduce(merge, shapes)


def _as_pool(node: Node) -> Node:
    return node if node.is_pool else tree.Totals(node.span, (node,))


def _as_value(node: Node, shape: Shape) -> Typed:
    if not node.is_pool:
        return node, shape
    _require_numbers(node, shape)
    return tree.Read(node.span, node, "total"), NUMBER


def _block(node: Node, steps: tuple[tree.Step, ...], result: Node) -> Node:
    return (tree.PoolBlock if result.is_pool else tree.Block)(node.span, steps, result)


def _branch(node: Node, condition: Node, then: Typed, otherwise: Typed) -> Typed:
    sides = (then, otherwise)
    has_label = any(shape.labels and not side.is_pool for side, shape in sides)
    if any(side.is_pool for side, _ in sides) and not has_label:
        shape = _merged(node, [then[1], otherwise[1]])
        return tree.PoolIf(node.span, condition, _as_pool(then[0]), _as_pool(otherwise[0])), shape
    (yes, yes_shape), (no, no_shape) = _as_value(*then), _as_value(*otherwise)
    return tree.If(node.span, condition, yes, no), _merged(node, [yes_shape, no_shape])


def _require_numbers(node: Node, shape: Shape) -> None:
    if shape.symbols is not None:
        example = min(shape.symbols, default="hit")
        raise FormulaError(
            "Symbol dice have no numbers to add up, compare or reroll. Count one symbol instead: "
            f"add .{example} after the roll.",
            node.span,
        )
    if shape.labels:
        raise FormulaError(
            f'This can be the label "{shape.labels[0]}", and a number is needed here. '
            f'Give a number instead, or test the label with == "{shape.labels[0]}".',
            node.span,
        )


def _require_comparable(node: Node, left: Shape, right: Shape) -> None:
    both_numbers = (left.numbers or left.yes_no) and (right.numbers or right.yes_no)
    if not both_numbers and not set(left.labels) & set(right.labels):
        close = suggest(right.labels[0], left.labels) if right.labels else ""
        raise FormulaError(
            f"These two can never be equal.{close} Compare numbers with numbers, and a label "
            "with one that the other side can give.",
            node.span,
        )
