"""A formula in plain English, so that a wrong guess at the notation shows."""

from collections.abc import Iterable

from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node
from gamecalc.formatting import listed

_SIGNS = {
    "or": (1, "or"),
    "and": (2, "and"),
    "==": (4, "is"),
    "!=": (4, "is not"),
    "<": (4, "is less than"),
    "<=": (4, "is at most"),
    ">": (4, "is more than"),
    ">=": (4, "is at least"),
    "+": (5, "plus"),
    "-": (5, "minus"),
    "*": (6, "times"),
    "/": (6, "divided by"),
    "//": (6, "divided (rounding down) by"),
    "%": (6, "modulo"),
}
_TIGHTEST = 7
_CONDITIONS = {
    "==": "{}",
    "!=": "anything but {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}
_UNARY = {
    "-": "minus {}",
    "not": "it is not so that {}",
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "abs": "{} without its sign",
}
_KEEPS = {
    "kh": "the highest {} of {}",
    "kl": "the lowest {} of {}",
    "dh": "all but the highest {} of {}",
    "dl": "all but the lowest {} of {}",
}
_EXPLOSIONS = {
    "!": "brings an extra die",
    "!!": "rolls again and adds to the same die",
    "!p": "brings an extra die worth 1 less",
}
_READS = {
    "highest": "the highest die{} of {}",
    "lowest": "the lowest die{} of {}",
    "setsize": "the size of the largest matching set{} in {}",
    "setface": "the face of the largest matching set{} in {}",
    "straight": "the longest run of consecutive faces{} in {}",
}
_SIDES = {"2": "two", "3": "three", "4": "four", "6": "six", "8": "eight", "10": "ten"}
_SIDES |= {"12": "twelve", "20": "twenty", "100": "hundred", "%": "hundred"}


def sentences(block: tree.Block) -> list[str]:
    """One for each step, then one for the result."""
    result = block.result
    if isinstance(result, tree.Show):
        last = "Show together: " + "; ".join(map(_result, result.parts))
    else:
        last = f"The result is {_result(result)}"
    return [f"{sentence}." for sentence in (*map(_step, block.steps), last)]


def face_words(face: object) -> str:
    """
    >>> face_words((("hit", 2), ("surge", 1))), face_words(()), face_words(4)
    ('2 hit + surge', 'blank', '4')
    """
    if not isinstance(face, tuple):
        return str(int(face) if isinstance(face, bool) else face)
    return " + ".join(name if n == 1 else f"{n} {name}" for name, n in face) or "blank"


def _step(step: tree.Step) -> str:
    if step.value.is_pool:
        return f"{step.name} is one roll: {_pool(step.value)}"
    return f"{step.name} is {_result(step.value)}"


def _result(node: Node) -> str:
    asks = isinstance(node, tree.Binary) and _SIGNS.get(node.operator, (9,))[0] <= 4
    return f"whether {_value(node)}" if asks else _value(node)


def _value(node: Node, context: int = 0) -> str:
    """`context` is how tightly the words around it bind, which decides on brackets."""
    level, words = _phrase(node)
    return f"[{words}]" if level < context else words


def _phrase(node: Node) -> tuple[int, str]:
    match node:
        case tree.Literal(value=value):
            return _TIGHTEST, f'"{value}"' if isinstance(value, str) else str(value)
        case tree.Name():
            return _TIGHTEST, node.name
        case tree.Binary(operator="min" | "max"):
            which = "lower" if node.operator == "min" else "higher"
            return 4, f"the {which} of {_tight(node.left)} and {_tight(node.right)}"
        case tree.Binary():
            level, words = _SIGNS[node.operator]
            # Precedence is not plain English, so a product inside a sum gets brackets too.
            inner = _TIGHTEST if level >= 5 else level + 1
            same = isinstance(node.left, tree.Binary) and _SIGNS.get(node.left.operator, (0,))[0]
            left = _value(node.left, level if same == level != 4 else inner)
            return level, f"{left} {words} {_value(node.right, inner)}"
        case tree.Unary():
            return 6, _UNARY[node.operator].format(_tight(node.operand))
        case tree.If():
            then, condition = _value(node.then, 1), _value(node.condition, 1)
            return 0, f"{then} if {condition}, otherwise {_value(node.otherwise)}"
        case tree.Bands():
            starts = zip(node.starts, node.bands[1:], strict=True)
            later = "".join(f", {_tight(band)} from {_tight(start)}" for start, band in starts)
            first = f"{_tight(node.bands[0])} below {_tight(node.starts[0])}"
            return 0, f"looked up by {_tight(node.value)}: {first}{later}"
        case tree.Block():
            return 0, f"{_value(node.result)}, where {listed(map(_step, node.steps))}"
        case tree.Reader():
            return _TIGHTEST, _fact(node)
        case tree.Dice(count=tree.Literal(value=1), die=tree.Die(explode=None | "!!")):
            return _TIGHTEST, _pool(node)
        case tree.Keep(rule="kh" | "kl", amount=tree.Literal(value=1)):
            return _TIGHTEST, _pool(node)
    return _TIGHTEST, f"the total of {_pool(node)}"


def _tight(node: Node) -> str:
    return _value(node, _TIGHTEST)


def _fact(node: tree.Reader) -> str:
    match node:
        case tree.Count(success=success, failure=failure):
            less = f" (less one for each showing {_condition(failure)})" if failure else ""
            return f"the number showing {_condition(success)}{less} among {_pool(node.pool)}"
        case tree.Symbol():
            return f"the number of {node.symbol} symbols on {_pool(node.pool)}"
        case tree.Read(pool=tree.Opposed(left=left, right=right), function="size"):
            return f"the pairs that {_pool(left)} wins outright against {_pool(right)}"
    assert isinstance(node, tree.Read)
    rank = f" (number {_tight(node.rank)} in that order)" if node.rank else ""
    return _READS[node.function].format(rank, _pool(node.pool))


def _pool(node: Node) -> str:
    match node:
        case tree.Dice():
            return _dice(node)
        case tree.Draw():
            return f"{_tight(node.count)} cards drawn from a deck of {_faces(node.cards)}"
        case tree.Keep():
            one = isinstance(node.amount, tree.Literal) and node.amount.value == 1
            words = _KEEPS[node.rule].format(_tight(node.amount), _pool(node.pool))
            return words.replace(" 1 of ", " of ", 1) if one else words
        case tree.Repeat():
            return f"{_tight(node.count)} separate results of [{_result(node.body)}]"
        case tree.Totals():
            return f"[{listed(map(_tight, node.parts))}]"
        case tree.Join():
            return f"[{listed(map(_pool, node.parts))}]"
        case tree.Opposed():
            return (
                f"what is left of {_pool(node.left)} once {_pool(node.right)} cancel their equals"
            )
    return _tight(node)


def _dice(node: tree.Dice) -> str:
    die, count = node.die, _tight(node.count)
    count, noun = ("one", "die") if count == "1" else (count, "dice")
    if isinstance(node.count, tree.Name):
        count = f"[{count}]"
    kind = die.name[1:]
    if kind.startswith("[") or kind == "F":
        words = f"{count} {'Fate' if kind == 'F' else kind[1:-1]} {noun}"
    elif kind.startswith("{"):
        words = f"{count} {noun} with the faces {_faces(die.faces)}"
    elif kind in _SIDES:
        words = f"{count} {_SIDES[kind]}-sided {noun}"
    else:
        words = f"{count} {noun} with {_tight(die.faces[0].last or node.count)} sides"
    rules = []
    if die.reroll_on:
        how_often = "once" if die.reroll == "ro" else "until it is gone"
        rules.append(f"reroll {_condition(die.reroll_on)} {how_often}")
    if die.explode:
        trigger = _condition(die.explode_on) if die.explode_on else "the top face"
        rules.append(f"{trigger} {_EXPLOSIONS[die.explode]}")
    for bound, word in ((die.floor, "least"), (die.cap, "most")):
        if bound:
            rules.append(f"each die counts as at {word} {_tight(bound)}")
    return f"{words} ({'; '.join(rules)})" if rules else words


def _faces(faces: Iterable[tree.Face]) -> str:
    def words(face: tree.Face) -> str:
        text = _tight(face.first) if isinstance(face.first, Node) else face_words(face.first)
        text += f" to {_tight(face.last)}" if face.last else ""
        return f"{text} ×{_tight(face.weight)}" if face.weight else text

    return f"[{', '.join(map(words, faces))}]"


def _condition(condition: tree.Condition) -> str:
    return _CONDITIONS[condition.operator].format(_tight(condition.value))
