"""The facts that a formula can read from a pool.

Each is a fold over the pool's faces from the highest down. Its state is as small as it can be,
since rolls that reach the same state are counted together.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, TypeVar, assert_never

from gamecalc.dice import terms
from gamecalc.dice.notation import tree
from gamecalc.dice.operators import Test
from gamecalc.dice.values import Face, Number, Roll, added, number_on, symbols_on

S = TypeVar("S")
Finding = Face | Roll
"""What a fact comes to in one roll."""


class Fold(ABC, Generic[S]):
    """To add a fact, give its `start`, `step` and `finish`, and name it in `fact_read_by`.

    Facts are frozen dataclasses, so that asking for one twice finds it out once.
    """

    start: S
    """The state before any dice. States are hashable."""

    @abstractmethod
    def step(self, state: S, face: Face, count: int) -> S:
        """The state after `count` more dice, at least one, show the next lower face."""

    @abstractmethod
    def finish(self, state: S) -> Finding:
        """The answer, once every die has been seen. It may be given `start`, for no dice."""

    def from_part(self) -> "Fact":
        """What must be known of one part of a pool to work this out for the whole."""
        return EVERY_DIE

    def of(self, dice: Roll) -> Finding:
        state = self.start
        for face, same in groupby(dice):
            state = self.step(state, face, len(list(same)))
        return self.finish(state)


Fact = Fold[Any]
"""Only a fact itself looks inside its states."""


class Additive(Fold[Number]):
    """A sum of something about each die, so the order of the dice does not matter."""

    start = 0

    @abstractmethod
    def value(self, face: Face) -> Number:
        """What one die with this face adds."""

    def step(self, state: Number, face: Face, count: int) -> Number:
        return state + count * self.value(face)

    def finish(self, state: Number) -> Number:
        return state

    def from_part(self) -> Fact:
        return self

    def of(self, dice: Roll) -> Number:
        return sum(map(self.value, dice))


@dataclass(frozen=True)
class Total(Additive):
    def value(self, face: Face) -> Number:
        return number_on(face)


@dataclass(frozen=True)
class Size(Additive):
    def value(self, face: Face) -> int:
        return 1


@dataclass(frozen=True)
class Successes(Additive):
    success: Test
    failure: Test | None

    def value(self, face: Face) -> int:
        return self.success.passes(face) - bool(self.failure and self.failure.passes(face))


@dataclass(frozen=True)
class SymbolCount(Additive):
    symbol: str

    def value(self, face: Face) -> int:
        return dict(symbols_on(face)).get(self.symbol, 0)


@dataclass(frozen=True)
class OneFace(Fold[Face]):
    """The pool's total and all of its symbols, as a single face."""

    start = 0

    def step(self, state: Face, face: Face, count: int) -> Face:
        return added(state, face, count)

    def finish(self, state: Face) -> Face:
        return state


@dataclass(frozen=True)
class Ends(Fold[Roll]):
    """The highest and the lowest dice, in order, without those between them."""

    highest: int
    lowest: int
    start = ()

    def step(self, state: Roll, face: Face, count: int) -> Roll:
        return self.of(state + (face,) * count)

    def finish(self, state: Roll) -> Roll:
        return state

    def from_part(self) -> Fact:
        return self

    def of(self, dice: Roll) -> Roll:
        if len(dice) > self.highest + self.lowest:
            return dice[: self.highest] + dice[len(dice) - self.lowest :]
        return dice


EVERY_DIE = Ends(10**9, 0)


@dataclass(frozen=True)
class Highest(Fold[tuple[int, Face]]):
    """The state is the number of dice passed, up to the rank, and the answer so far."""

    rank: int
    start = (0, 0)

    def step(self, state: tuple[int, Face], face: Face, count: int) -> tuple[int, Face]:
        passed = state[0]
        if passed == self.rank:
            return state
        return (self.rank, face) if passed + count >= self.rank else (passed + count, 0)

    def finish(self, state: tuple[int, Face]) -> Face:
        return state[1]

    def from_part(self) -> Fact:
        return Ends(self.rank, 0)

    def of(self, dice: Roll) -> Face:
        return dice[self.rank - 1] if self.rank <= len(dice) else 0


@dataclass(frozen=True)
class Lowest(Fold[Roll]):
    rank: int
    start = ()

    def step(self, state: Roll, face: Face, count: int) -> Roll:
        return (state + (face,) * count)[-self.rank :]

    def finish(self, state: Roll) -> Face:
        return self.of(state)

    def from_part(self) -> Fact:
        return Ends(0, self.rank)

    def of(self, dice: Roll) -> Face:
        return dice[-self.rank] if self.rank <= len(dice) else 0


@dataclass(frozen=True)
class SetSize(Fold[tuple[int, ...]]):
    rank: int
    start = ()

    def step(self, state: tuple[int, ...], face: Face, count: int) -> tuple[int, ...]:
        return tuple(sorted((*state, count), reverse=True)[: self.rank])

    def finish(self, state: tuple[int, ...]) -> int:
        return state[-1] if len(state) == self.rank else 0


_Sets = tuple[tuple[int, Number], ...]
"""The size and the number of each of the largest sets."""


@dataclass(frozen=True)
class SetFace(Fold[_Sets]):
    rank: int
    start = ()

    def step(self, state: _Sets, face: Face, count: int) -> _Sets:
        return tuple(sorted((*state, (count, number_on(face))), reverse=True)[: self.rank])

    def finish(self, state: _Sets) -> Number:
        return state[-1][1] if len(state) == self.rank else 0


_Run = tuple[Number | None, int, int]
"""The last face seen, the run that it ends, and the longest run."""


@dataclass(frozen=True)
class Straight(Fold[_Run]):
    start = (None, 0, 0)

    def step(self, state: _Run, face: Face, count: int) -> _Run:
        last, run, longest = state
        number = number_on(face)
        run = run + 1 if last == number + 1 else 1
        return number, run, max(run, longest)

    def finish(self, state: _Run) -> int:
        return state[2]


_UNRANKED: dict[tree.Unranked, Fact] = {
    "total": Total(),
    "size": Size(),
    "straight": Straight(),
    "symbols": OneFace(),
}
_RANKED: dict[tree.Ranked, Callable[[int], Fact]] = {
    "highest": Highest,
    "lowest": Lowest,
    "setsize": SetSize,
    "setface": SetFace,
}


def fact_read_by(node: tree.AnyReader, settings: terms.Settings) -> Fact:
    match node:
        case tree.Read(function=function):
            match function:
                case "total" | "size" | "straight" | "symbols":
                    return _UNRANKED[function]
                case _:
                    return _RANKED[function](terms.rank(node, settings))
        case tree.Symbol():
            return SymbolCount(node.symbol)
        case tree.Count():
            failure = terms.test(node.failure, settings) if node.failure else None
            return Successes(terms.test(node.success, settings), failure)
        case _:
            assert_never(node)


def fact_needed_by(node: tree.Node | None, settings: terms.Settings) -> Fact:
    """What a node needs to know about a pool that is its child."""
    match node:
        case tree.Reader():
            return fact_read_by(node, settings)
        case tree.Keep(rule="kh"):
            return Ends(terms.keep_amount(node, settings), 0)
        case tree.Keep(rule="kl"):
            return Ends(0, terms.keep_amount(node, settings))
    return EVERY_DIE


def enough_for(wanted: Iterable[Fact]) -> tuple[Fact, ...]:
    """The fewest facts that answer all of these, with the additive ones first."""
    facts = set(wanted)
    if EVERY_DIE in facts:
        return (EVERY_DIE,)
    if ends := {fact for fact in facts if isinstance(fact, Ends)}:
        facts -= ends
        facts.add(Ends(max(end.highest for end in ends), max(end.lowest for end in ends)))
    if len(facts) == 1:
        return tuple(facts)
    return tuple(sorted(facts, key=lambda fact: (not isinstance(fact, Additive), repr(fact))))


def likeness(facts: Iterable[Fact], face: Face) -> Finding:
    """Equal for two faces only if these facts can't tell them apart."""
    values = []
    for fact in facts:
        if not isinstance(fact, Additive):
            return face
        values.append(fact.value(face))
    return tuple(values)
