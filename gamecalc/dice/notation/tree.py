"""The nodes of a formula. They never change, and compare by identity."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any, ClassVar, NamedTuple, Self

from gamecalc.dice.errors import Span

Symbols = tuple[tuple[str, int], ...]
"""A symbol face: each symbol on it with its number, in alphabetical order."""

_serials = count()


@dataclass(eq=False)
class Node:
    span: Span

    is_pool: ClassVar[bool] = False
    """Whether the node stands for several dice, rather than one value."""

    def __post_init__(self) -> None:
        self.serial = next(_serials)
        children: list[Node] = []
        _collect_nodes(self.__dict__.values(), children)
        self.children = tuple(children)
        self.names: frozenset[str] = frozenset()
        """The names that it reads and does not define."""
        self.rolls = False
        self.explodes = False
        self.height = 1
        for child in self.children:
            self.names |= child.names
            self.rolls |= child.rolls
            self.explodes |= child.explodes
            self.height = max(self.height, child.height + 1)

    def mapped(self, change: Callable[["Node"], "Node"]) -> Self:
        """A copy with each child changed."""
        fields = {name: _mapped(getattr(self, name), change) for name in self.__match_args__}
        return type(self)(**fields)

    def descendants(self) -> Iterator["Node"]:
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(node.children)


def _collect_nodes(values: Iterable[Any], found: list[Node]) -> None:
    for value in values:
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            _collect_nodes(value, found)


def _mapped(value: Any, change: Callable[[Node], Node]) -> Any:
    if isinstance(value, Node):
        return change(value)
    if isinstance(value, tuple):
        items = [_mapped(item, change) for item in value]
        return tuple(items) if type(value) is tuple else type(value)(*items)
    return value


@dataclass(eq=False)
class Literal(Node):
    value: int | Fraction | str


@dataclass(eq=False)
class Name(Node):
    name: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names = frozenset([self.name])


@dataclass(eq=False)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(eq=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@dataclass(eq=False)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node


@dataclass(eq=False)
class Bands(Node):
    value: Node
    bands: tuple[Node, ...]
    starts: tuple[Node, ...]


class Step(NamedTuple):
    name: str
    span: Span
    value: Node


@dataclass(eq=False)
class Block(Node):
    steps: tuple[Step, ...]
    result: Node


@dataclass(eq=False)
class Let(Node):
    """One step, with the part of the formula that reads it."""

    name: str
    value: Node
    body: Node

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names -= {self.name}


@dataclass(eq=False)
class Show(Node):
    parts: tuple[Node, ...]


class Condition(NamedTuple):
    operator: str
    value: Node


class Face(NamedTuple):
    """One entry between the braces: symbols, a number, or the numbers from `first` to `last`."""

    first: Node | Symbols
    last: Node | None
    weight: Node | None


class Die(NamedTuple):
    name: str
    """As written, such as d6 or d[red]."""
    faces: tuple[Face, ...]
    reroll: str | None = None
    reroll_on: Condition | None = None
    explode: str | None = None
    explode_on: Condition | None = None
    floor: Node | None = None
    cap: Node | None = None


@dataclass(eq=False)
class Pool(Node):
    is_pool = True


@dataclass(eq=False)
class Dice(Pool):
    count: Node
    die: Die

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rolls = True
        self.explodes |= self.die.explode is not None


@dataclass(eq=False)
class Draw(Pool):
    count: Node
    cards: tuple[Face, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rolls = True


@dataclass(eq=False)
class Repeat(Pool):
    count: Node
    body: Node


@dataclass(eq=False)
class Totals(Pool):
    """A pool with one die for each part's value."""

    parts: tuple[Node, ...]


@dataclass(eq=False)
class Join(Pool):
    """A pool of all its parts' dice."""

    parts: tuple[Node, ...]


@dataclass(eq=False)
class Keep(Pool):
    pool: Node
    rule: str
    amount: Node


@dataclass(eq=False)
class Opposed(Pool):
    """What `cancel` leaves of the left pool, or the right pool's dice that the left `beats`."""

    rule: str
    left: Node
    right: Node


@dataclass(eq=False)
class PoolName(Name):
    is_pool = True


@dataclass(eq=False)
class PoolIf(If):
    is_pool = True


@dataclass(eq=False)
class PoolBlock(Block):
    is_pool = True


@dataclass(eq=False)
class PoolLet(Let):
    is_pool = True


@dataclass(eq=False)
class Reader(Node):
    """One fact about a pool. Every child but the first is a setting of that fact."""

    pool: Node


@dataclass(eq=False)
class Read(Reader):
    function: str
    rank: Node | None = None


@dataclass(eq=False)
class Count(Reader):
    success: Condition
    failure: Condition | None = None


@dataclass(eq=False)
class Symbol(Reader):
    symbol: str
