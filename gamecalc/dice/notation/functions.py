"""The language's functions: how each is written, and the node that it becomes."""

from typing import NamedTuple

from gamecalc.dice.errors import FormulaError, Span
from gamecalc.dice.notation.tree import Bands, Binary, Join, Node, Opposed, Read, Repeat, Unary

_MANY = 10_000


class Function(NamedTuple):
    example: str
    fewest: int
    most: int


FUNCTIONS = {
    "floor": Function("floor(8d6 / 2)", 1, 1),
    "ceil": Function("ceil(8d6 / 2)", 1, 1),
    "abs": Function("abs(d6 - d6)", 1, 1),
    "min": Function("min(d6 + 2, 6); for a pool's lowest die, use lowest(3d6)", 2, _MANY),
    "max": Function("max(d6 - 2, 0); for a pool's highest die, use highest(3d6)", 2, _MANY),
    "bands": Function('bands(2d6, "miss", 7, "partial", 10, "hit")', 4, _MANY),
    "count": Function("count(5d6, >= 5)", 2, 2),
    "highest": Function("highest(3d6) or highest(3d6, 2)", 1, 2),
    "lowest": Function("lowest(3d6) or lowest(3d6, 2)", 1, 2),
    "setsize": Function("setsize(5d6) or setsize(5d6, 2)", 1, 2),
    "setface": Function("setface(5d6) or setface(5d6, 2)", 1, 2),
    "straight": Function("straight(5d6)", 1, 1),
    "beats": Function("beats(3d6, 2d6)", 2, 2),
    "cancel": Function("cancel(4d6, 2d6)", 2, 2),
    "pool": Function("pool(2d6, d8)", 1, _MANY),
    "repeat": Function("repeat(3, d20 >= 15), with steps in brackets of their own", 2, 2),
    "draw": Function("draw(7, deck{land:24, other:36})", 2, 2),
}


def usage(name: str) -> str:
    return f"Write it like {FUNCTIONS[name].example}."


def call(name: str, arguments: list[Node], span: Span) -> Node:
    """The node for any function whose arguments are all formulas."""
    _, fewest, most = FUNCTIONS[name]
    if not fewest <= len(arguments) <= most or (name == "bands" and len(arguments) % 2):
        raise FormulaError(f"{name} has the wrong number of parts. {usage(name)}", span)
    first, *rest = arguments
    match name:
        case "floor" | "ceil" | "abs":
            return Unary(span, name, first)
        case "min" | "max":
            for argument in rest:
                first = Binary(span, name, first, argument)
            return first
        case "bands":
            return Bands(span, first, tuple(rest[::2]), tuple(rest[1::2]))
        case "pool":
            return Join(span, tuple(arguments))
        case "repeat":
            return Repeat(span, first, rest[0])
        case "cancel":
            return Opposed(span, name, first, rest[0])
        case "beats":
            return Read(span, Opposed(span, name, first, rest[0]), "size")
    return Read(span, first, name, *rest)
