"""Recursive descent from a formula's text to its tree."""

import re
from typing import NamedTuple

from gamecalc.dice.errors import FormulaError, Hint, Span
from gamecalc.dice.notation import pasted, tree
from gamecalc.dice.notation.faces import OPEN, WORD, number, read_faces
from gamecalc.dice.notation.functions import FUNCTIONS, call, usage
from gamecalc.dice.notation.scanner import Scanner, plain_operator
from gamecalc.dice.notation.term_reader import COUNTED_DIE, DIE, TermReader, holds_several
from gamecalc.dice.notation.tree import Node
from gamecalc.errors import suggest

MAX_CONSTANT = 1_000_000_000

_NOT, _COMPARISON, _NEGATION = 3, 4, 7
_PRECEDENCE = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6}
_KEYWORDS = {"if", "then", "else", "and", "or", "not", "show", "in"}
_COMPARE = r"[<>=!]=|[<>=≥≤≠]"
_COMPARISON_SIGN = re.compile(_COMPARE)
_OPERATOR = re.compile(rf"{_COMPARE}|//|[-+*/%]|and\b|or\b")
_PREFIX = re.compile(r"-|not\b")
_IF, _THEN, _ELSE, _SHOW = (re.compile(rf"{word}\b") for word in ("if", "then", "else", "show"))
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+")
_LABEL = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'")
_SYMBOL = re.compile(r"\.([^\W\d]\w*)")
_TAG = re.compile(r"\[[^\[\]\n]*\]")
_ASSIGNMENT = re.compile(r"(die[^\S\n]+)?([^\W\d]\w*)(?=[^\S\n]*=(?!=))")
_RANGE = re.compile(r"in[^\S\n]+(-?[0-9]{1,10}) *\.\. *(-?[0-9]{1,10})(?![0-9])")
_IN = re.compile(r"in\b")
_SEPARATOR = re.compile(r"[;\n][;\s]*")
_END = re.compile(r"\Z|(?=\))")
_NO_SIDES = re.compile(r"[dD]\b")
_DECK = re.compile(r"deck *\{")


class Constant(NamedTuple):
    """A top-level named whole number, with the range written after `in`."""

    name: str
    value: int
    range: tuple[int, int] | None
    span: Span
    """Where its value is written."""

    def rewritten(self, value: int) -> str:
        """The whole formula, with another value for this constant."""
        return self.span.replaced(str(value))


class Parsed(NamedTuple):
    block: tree.Block
    """The steps, without the constants, and the result."""
    constants: tuple[Constant, ...]
    hints: tuple[Hint, ...]


def parse(formula: str) -> Parsed:
    parser = _Parser(formula)
    block = parser.block(top=True)
    if parser.scanner.skip(lines=True) < len(formula):
        raise parser.scanner.unexpected("the end", "Remove it, or add the ( that it closes.")
    return Parsed(block, tuple(parser.constants), tuple(parser.scanner.hints))


class _Parser:
    def __init__(self, formula: str) -> None:
        self.scanner = Scanner(formula)
        self.terms = TermReader(self.scanner, self.bracketed)
        self.constants: list[Constant] = []
        self.last_term: Node | None = None

    def block(self, *, top: bool) -> tree.Block:
        scanner = self.scanner
        start = scanner.skip(lines=True)
        steps: list[tree.Step] = []
        defined: set[str] = set()
        while assignment := scanner.take(_ASSIGNMENT, lines=True):
            if DIE.match(assignment[2]):
                scanner.at = assignment.start()
                break
            step = self.step(assignment, defined)
            if assignment[1]:
                self.define_die(step)
            elif not (top and self.constant(step)):
                steps.append(step)
            if self.at_end() and not assignment[1]:
                return tree.Block(
                    scanner.since(start), tuple(steps), tree.Name(step.span, step.name)
                )
        result = self.show() if top and scanner.take(_SHOW, lines=True) else self.expression()
        if not self.at_end():
            raise FormulaError(
                "Only the last line is the result. Give this one a name, as in damage = 2d6, "
                "or show several results with: show a, b",
                result.span,
            )
        return tree.Block(scanner.since(start), tuple(steps), result)

    def at_end(self) -> bool:
        """Move past the end of a step, and say whether it was the block's last."""
        scanner = self.scanner
        separated = False
        while scanner.take(_SEPARATOR):
            separated = True
        if scanner.take(_END):
            return True
        if not separated:
            scanner.skip()
            pasted.refuse_unsupported(scanner)
            advice = "Join the parts with a sign such as + or *, or start a new step with ;"
            if scanner.peek(DIE):
                advice = "Write dice with no space, as in 2d6, and a named count as (n)d6."
            elif scanner.peek(_IN):
                advice = "A range follows a top-level whole number, as in: bonus = 7 in 0..12"
            raise scanner.unexpected("a sign or the end of the step", advice)
        return False

    def step(self, assignment: re.Match[str], defined: set[str]) -> tree.Step:
        name, span = assignment[2], Span(self.scanner.formula, *assignment.span(2))
        if name in _KEYWORDS:
            raise FormulaError(f'"{name}" is a word of the language. Choose another name.', span)
        key = f"die {name}" if assignment[1] else name
        if key in defined:
            raise FormulaError(
                f'"{name}" already has a value, and a name is one roll. Choose a new name, '
                "or write == to compare.",
                span,
            )
        defined.add(key)
        self.scanner.accept("=")
        return tree.Step(name, span, self.expression())

    def define_die(self, step: tree.Step) -> None:
        if not isinstance(step.value, tree.Dice) or holds_several(step.value):
            raise FormulaError(
                f"A kind of die is one die, as in: die {step.name} = d{{hit:3, blank:3}}",
                step.value.span,
            )
        self.terms.kinds[step.name] = step.value.die

    def constant(self, step: tree.Step) -> bool:
        value = step.value.value if isinstance(step.value, tree.Literal) else None
        if not isinstance(value, int) or abs(value) > MAX_CONSTANT:
            return False
        bounds = None
        if match := self.scanner.take(_RANGE):
            bounds = int(match[1]), int(match[2])
            if not bounds[0] <= value <= bounds[1]:
                raise FormulaError(
                    f"{step.name} = {value} is outside its own range. Widen the range, and write "
                    "its low end first.",
                    self.scanner.span(match),
                )
        self.constants.append(Constant(step.name, value, bounds, step.value.span))
        return True

    def show(self) -> Node:
        parts = self.listed()
        span = parts[0].span.to(parts[-1].span)
        return tree.Show(span, tuple(parts)) if len(parts) > 1 else parts[0]

    def listed(self) -> list[Node]:
        parts = [self.expression()]
        while self.scanner.accept(","):
            parts.append(self.expression())
        return parts

    def expression(self, looser_than: int = 0) -> Node:
        scanner = self.scanner
        start = scanner.skip(lines=True)
        left = self.operand()
        compared = False
        while True:
            before = scanner.at
            match = scanner.take(_OPERATOR)
            precedence = _PRECEDENCE.get(match[0], _COMPARISON) if match else 0
            if not match or precedence <= looser_than:
                scanner.at = before
                return left
            term = self.last_term
            right = self.expression(precedence)
            if precedence == _COMPARISON:
                self.question_comparison(match, term, chained=compared)
                compared = True
            left = tree.Binary(scanner.since(start), plain_operator(match[0]), left, right)

    def question_comparison(self, sign: re.Match[str], term: Node | None, *, chained: bool) -> None:
        scanner = self.scanner
        span = scanner.span(sign)
        if chained:
            raise FormulaError(
                "Compare two things at a time. Name the roll, as in: r = d20; r > 5 and r < 15",
                span,
            )
        if term and term.is_pool and term.span.end == sign.start() and sign[0] not in ("!=", "≠"):
            if holds_several(term):
                target = scanner.since(sign.end()).text.strip()
                raise pasted.count_or_total(scanner.since(sign.start()), sign[0], target)
            if sign[0] in "<>":
                scanner.hints.append(pasted.strict_comparison(span))
        if sign[0] == "=":
            raise pasted.ambiguous(
                "One = gives a name to a roll, and two compare.", span, {"Compare them": "=="}
            )

    def operand(self) -> Node:
        scanner = self.scanner
        start = scanner.at
        if prefix := scanner.touch(_PREFIX):
            with scanner.nested():
                inner = self.expression(_NEGATION if prefix[0] == "-" else _NOT)
            if prefix[0] == "-" and isinstance(inner, tree.Literal) and type(inner.value) is int:
                return tree.Literal(scanner.since(start), -inner.value)
            return tree.Unary(scanner.since(start), prefix[0], inner)
        if scanner.touch(_IF):
            with scanner.nested():
                return self.branches(start)
        node = self.primary()
        while symbol := scanner.touch(_SYMBOL):
            node = tree.Symbol(scanner.since(start), node, symbol[1])
        scanner.take(_TAG)
        return node

    def branches(self, start: int) -> Node:
        scanner = self.scanner
        advice = "Write it like: if d20 >= 15 then 2d6 else 0"
        cases: list[tuple[Node, Node]] = []
        while not cases or scanner.take(_IF, lines=True):
            condition = self.expression()
            if not scanner.take(_THEN, lines=True):
                raise scanner.unexpected('"then"', advice)
            cases.append((condition, self.expression()))
            if not scanner.take(_ELSE, lines=True):
                raise scanner.unexpected('"else"', advice)
        node = self.expression()
        for condition, then in reversed(cases):
            node = tree.If(scanner.since(start), condition, then, node)
        return node

    def primary(self) -> Node:
        scanner = self.scanner
        start = scanner.at
        if scanner.touch(DIE):
            return self.term(self.terms.dice(None, start))
        if match := scanner.touch(_NUMBER):
            return self.maybe_dice(number(scanner.span(match), match[0]), start)
        if scanner.touch(OPEN):
            return self.maybe_dice(self.bracketed(), start)
        if match := scanner.touch(_LABEL):
            return tree.Literal(scanner.span(match), scanner.span(match).text[1:-1])
        if scanner.accept("{"):
            with scanner.nested():
                parts = tuple(self.listed())
            scanner.expect("}", "Write a pool of totals like {2d6, d8}.")
            return self.term(self.terms.modified(tree.Totals(scanner.since(start), parts)))
        word = scanner.peek(WORD)
        if word and word[0] not in _KEYWORDS:
            scanner.at = word.end()
            if scanner.take(OPEN):
                return self.function(word)
            return tree.Name(scanner.span(word), word[0])
        pasted.refuse_unsupported(scanner)
        advice = "Try something like 2d6 + 1."
        if word and word[0] == "show":
            advice = "show can only start the formula's last line."
        elif scanner.text[start : start + 1] in ('"', "'"):
            advice = 'Close the label on the same line, as in "hit".'
        raise scanner.unexpected("dice, a number or a name", advice)

    def maybe_dice(self, count: Node, start: int) -> Node:
        if self.scanner.touch(COUNTED_DIE):
            return self.term(self.terms.dice(count, start))
        if letter := self.scanner.peek(_NO_SIDES):
            raise FormulaError("Give the number of sides, as in 2d6.", self.scanner.span(letter))
        return count

    def term(self, node: Node) -> Node:
        self.last_term = node
        return node

    def bracketed(self) -> Node:
        with self.scanner.nested():
            block = self.block(top=False)
        self.scanner.expect(")", "Every ( needs a ) to close it.")
        return block if block.steps else block.result

    def function(self, word: re.Match[str]) -> Node:
        scanner = self.scanner
        name = word[0]
        if name not in FUNCTIONS:
            raise FormulaError(
                f'There is no function "{name}".{suggest(name, FUNCTIONS)} '
                f"To multiply, write {name} * (...); for that many dice, ({name})d6.",
                scanner.span(word),
            )
        with scanner.nested():
            if name == "count":
                node = self.count(word.start())
            elif name == "draw":
                node = self.draw(word.start())
            else:
                arguments = self.listed()
                scanner.expect(")", usage(name))
                node = call(name, arguments, scanner.since(word.start()))
        return self.terms.modified(node) if node.is_pool else node

    def count(self, start: int) -> Node:
        scanner = self.scanner
        pool = self.expression()
        scanner.expect(",", usage("count"))
        sign = scanner.take(_COMPARISON_SIGN, lines=True)
        condition = tree.Condition(plain_operator(sign[0]) if sign else "==", self.expression())
        scanner.expect(")", usage("count"))
        return tree.Count(scanner.since(start), pool, condition)

    def draw(self, start: int) -> Node:
        scanner = self.scanner
        count = self.expression()
        scanner.expect(",", usage("draw"))
        if not scanner.take(_DECK, lines=True):
            raise scanner.unexpected("a deck", usage("draw"))
        cards = read_faces(scanner, self.bracketed)
        scanner.expect(")", usage("draw"))
        return tree.Draw(scanner.since(start), count, cards)
