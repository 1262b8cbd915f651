"""The language's functions: how each is written, and the node that it becomes."""

from collections.abc import Iterable
from typing import NamedTuple

from gamecalc.dice.errors import FormulaError, Span
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node
from gamecalc.errors import suggest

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
    "block": Function("block(5d6, 3d6)", 2, 2),
    "kills": Function("kills(6, d3, 2): the hits, each one's damage and a model's health", 3, 3),
    "pool": Function("pool(2d6, d8)", 1, _MANY),
    "repeat": Function("repeat(3, d20 >= 15), with steps in brackets of their own", 2, 2),
    "draw": Function("draw(7, deck{land:24, other:36})", 2, 2),
}
_INSTEAD = {
    "reroll": "To reroll ones, write 4d6ro1. To let the player choose: p = 5d6 with 2 rerolls",
    "explode": "Put ! after the dice, as in 3d6!",
    "sum": "Dice add up by themselves, so 3d6 is their total.",
    "total": "Dice add up by themselves, so 3d6 is their total.",
    "roll": "Write the dice by themselves, as in 3d6.",
    "keep": "Put kh or kl after the dice, as in 4d6kh3.",
    "drop": "Put dl or dh after the dice, as in 4d6dl1.",
    "advantage": "Write 2d20kh1.",
    "disadvantage": "Write 2d20kl1.",
    "round": "Round down with floor(...), or up with ceil(...).",
    "mean": "The answer always gives the average, so write just the dice.",
    "average": "The answer always gives the average, so write just the dice.",
}


def unknown(word: Span, rules: Iterable[str], *, is_value: bool) -> FormulaError:
    """For brackets after a word that is neither a function nor a rule."""
    name = word.text
    if is_value:
        advice = f" To multiply, write {name} * (...); for that many dice, ({name})d6."
    elif name.lower() in _INSTEAD:
        advice = f" {_INSTEAD[name.lower()]}"
    else:
        advice = suggest(name.lower(), [*FUNCTIONS, *rules]) or (
            f" Define it on an earlier line, as in: rule {name}(bonus) = d20 + bonus"
        )
    return FormulaError(f'There is no function "{name}".{advice}', word)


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
            return tree.Unary(span, name, first)
        case "min" | "max":
            for argument in rest:
                first = tree.Binary(span, name, first, argument)
            return first
        case "bands":
            return tree.Bands(span, first, tuple(rest[::2]), tuple(rest[1::2]))
        case "pool":
            return tree.Join(span, tuple(arguments))
        case "repeat":
            return tree.Repeat(span, first, rest[0])
        case "kills":
            return tree.Kills(span, first, rest[0], rest[1])
        case "cancel" | "block":
            return tree.Opposed(span, name, first, rest[0])
        case "beats":
            return tree.Read(span, tree.Opposed(span, name, first, rest[0]), "size")
        case "highest" | "lowest" | "setsize" | "setface" | "straight":
            return tree.Read(span, first, name, *rest)
    raise KeyError(name)
