"""Reading the list of faces in d{...} and deck{...}."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from gamecalc.dice.errors import FormulaError, Span
from gamecalc.dice.notation.scanner import Scanner
from gamecalc.dice.notation.tree import Face, Literal, Name, Node, Symbols
from gamecalc.dice.operators import MAX_DIGITS

Bracketed = Callable[[], Node]
"""Reads a formula in round brackets, from just after the opening one."""

WORD = re.compile(r"[^\W\d]\w*")
OPEN = re.compile(r"\(")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_SYMBOL = re.compile(r"(?:([0-9]{1,9}) *)?([^\W\d]\w*)")
_EXAMPLES = "Faces are written like d{0, 0, 1, 2}, d{1..4}, d{0:6, 1:3} or d{hit:3, 2 hit, blank}."


def number(span: Span, digits: str) -> Literal:
    if len(digits) > MAX_DIGITS:
        raise FormulaError(f"A number can have {MAX_DIGITS} digits. Use a shorter one.", span)
    return Literal(span, Fraction(digits) if "." in digits else int(digits))


def read_faces(scanner: Scanner, bracketed: Bracketed) -> tuple[Face, ...]:
    """Read from just after the opening brace."""
    start = scanner.at
    faces = [_face(scanner, bracketed)]
    while scanner.accept(","):
        faces.append(_face(scanner, bracketed))
    scanner.expect("}", _EXAMPLES)
    span = scanner.since(start - 1)
    if not any(isinstance(face.first, Node) for face in faces):
        return tuple(faces)
    if any(isinstance(face.first, tuple) and face.first for face in faces):
        raise FormulaError(
            "Faces are all numbers or all symbols. To mix them, make the numbers a symbol too, "
            "as in d{1 pips, 2 pips, skull}. To use a named number as a face, put it in ( ).",
            span,
        )
    return tuple(face if face.first else face._replace(first=Literal(span, 0)) for face in faces)


def _face(scanner: Scanner, bracketed: Bracketed) -> Face:
    scanner.skip(lines=True)
    first: Node | Symbols
    last = None
    if scanner.peek(_SYMBOL):
        first = _symbols(scanner)
    else:
        first = _amount(scanner, bracketed, "a face")
        if scanner.accept(".."):
            last = _amount(scanner, bracketed, "the last face")
    return Face(
        first, last, _amount(scanner, bracketed, "a weight") if scanner.accept(":") else None
    )


def _symbols(scanner: Scanner) -> Symbols:
    symbols: Counter[str] = Counter()
    while True:
        match = scanner.take(_SYMBOL, lines=True)
        if not match:
            raise scanner.unexpected("a symbol", _EXAMPLES)
        symbols[match[2]] += int(match[1] or 1)
        if not scanner.accept("+"):
            return tuple(sorted((name, n) for name, n in symbols.items() if n and name != "blank"))


def _amount(scanner: Scanner, bracketed: Bracketed, wanted: str) -> Node:
    if match := scanner.take(_NUMBER):
        return number(scanner.span(match), match[0])
    if match := scanner.take(WORD):
        return Name(scanner.span(match), match[0])
    if scanner.take(OPEN):
        return bracketed()
    raise scanner.unexpected(wanted, _EXAMPLES)
