"""The facts that a formula can read from a pool.

Each is a fold over the pool's faces from the highest down. Its state is as small as it can be,
since rolls that reach the same state are counted together.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar

from gamecalc.dice import terms
from gamecalc.dice.notation import tree
from gamecalc.dice.operators import Test


class Fact(ABC):
    start: ClassVar[Any] = ()

    @abstractmethod
    def step(self, state: Any, face: Any, count: int) -> Any:
        """The state after `count` more dice, at least one, show the next lower face."""

    def finish(self, state: Any) -> Any:
        return state

    def from_part(self) -> "Fact":
        """What must be known of one part of a pool to work this out for the whole."""
        return EVERY_DIE

    def of(self, dice: Iterable[Any]) -> Any:
        state = self.start
        for face, same in groupby(dice):
            state = self.step(state, face, len(list(same)))
        return self.finish(state)


class Additive(Fact):
    """A sum of something about each die, so the order of the dice does not matter."""

    start = 0

    @abstractmethod
    def value(self, face: Any) -> Any: ...

    def step(self, state: Any, face: Any, count: int) -> Any:
        return state + count * self.value(face)

    def from_part(self) -> Fact:
        return self


@dataclass(frozen=True)
class Total(Additive):
    def value(self, face: Any) -> Any:
        return face


@dataclass(frozen=True)
class Size(Additive):
    def value(self, face: Any) -> int:
        return 1


@dataclass(frozen=True)
class Successes(Additive):
    success: Test
    failure: Test | None

    def value(self, face: Any) -> int:
        return self.success(face) - bool(self.failure and self.failure(face))


@dataclass(frozen=True)
class SymbolCount(Additive):
    symbol: str

    def value(self, face: tree.Symbols) -> int:
        return dict(face).get(self.symbol, 0)


@dataclass(frozen=True)
class AllSymbols(Fact):
    def step(self, state: tree.Symbols, face: tree.Symbols, count: int) -> tree.Symbols:
        symbols = Counter(dict(state))
        symbols.update({name: n * count for name, n in face})
        return tuple(sorted(symbols.items()))


@dataclass(frozen=True)
class Ends(Fact):
    """The highest and the lowest dice, in order, without those between them."""

    highest: int
    lowest: int

    def step(self, state: tuple[Any, ...], face: Any, count: int) -> tuple[Any, ...]:
        dice = state + (face,) * count
        if len(dice) > self.highest + self.lowest:
            return dice[: self.highest] + dice[len(dice) - self.lowest :]
        return dice

    def from_part(self) -> Fact:
        return self


EVERY_DIE = Ends(10**9, 0)


@dataclass(frozen=True)
class Highest(Fact):
    """The state is the number of dice passed, then the answer in a tuple."""

    rank: int
    start = 0

    def step(self, state: Any, face: Any, count: int) -> Any:
        if isinstance(state, tuple):
            return state
        return (face,) if state + count >= self.rank else state + count

    def finish(self, state: Any) -> Any:
        return state[0] if isinstance(state, tuple) else 0

    def from_part(self) -> Fact:
        return Ends(self.rank, 0)


@dataclass(frozen=True)
class Lowest(Fact):
    rank: int

    def step(self, state: tuple[Any, ...], face: Any, count: int) -> tuple[Any, ...]:
        return (state + (face,) * count)[-self.rank :]

    def finish(self, state: tuple[Any, ...]) -> Any:
        return state[0] if len(state) == self.rank else 0

    def from_part(self) -> Fact:
        return Ends(0, self.rank)


@dataclass(frozen=True)
class SetSize(Fact):
    rank: int

    def step(self, state: tuple[int, ...], face: Any, count: int) -> tuple[int, ...]:
        return tuple(sorted((*state, count), reverse=True)[: self.rank])

    def finish(self, state: tuple[int, ...]) -> int:
        return state[-1] if len(state) == self.rank else 0


@dataclass(frozen=True)
class SetFace(Fact):
    rank: int

    def step(self, state: tuple[Any, ...], face: Any, count: int) -> tuple[Any, ...]:
        return tuple(sorted((*state, (count, face)), reverse=True)[: self.rank])

    def finish(self, state: tuple[Any, ...]) -> Any:
        return state[-1][1] if len(state) == self.rank else 0


@dataclass(frozen=True)
class Straight(Fact):
    """The state is the last face seen, the run that it ends, and the longest run."""

    start = (None, 0, 0)

    def step(self, state: tuple[Any, int, int], face: Any, count: int) -> tuple[Any, int, int]:
        last, run, longest = state
        run = run + 1 if last == face + 1 else 1
        return face, run, max(run, longest)

    def finish(self, state: tuple[Any, int, int]) -> int:
        return state[2]


_PLAIN = {"total": Total(), "size": Size(), "straight": Straight(), "symbols": AllSymbols()}
_RANKED: dict[str, Callable[[int], Fact]] = {
    "highest": Highest,
    "lowest": Lowest,
    "setsize": SetSize,
    "setface": SetFace,
}


def fact_read_by(node: tree.Node, settings: terms.Settings) -> Fact:
    """What a node needs to know about its pool."""
    match node:
        case tree.Read(function=function) if function in _PLAIN:
            return _PLAIN[function]
        case tree.Read():
            return _RANKED[node.function](terms.rank(node, settings))
        case tree.Symbol():
            return SymbolCount(node.symbol)
        case tree.Count():
            failure = terms.test(node.failure, settings) if node.failure else None
            return Successes(terms.test(node.success, settings), failure)
        case tree.Keep(rule="kh"):
            return Ends(terms.keep_amount(node, settings), 0)
        case tree.Keep(rule="kl"):
            return Ends(0, terms.keep_amount(node, settings))
    return EVERY_DIE
