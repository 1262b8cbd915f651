"""Pools of dice, in a form that can be dealt out one face at a time, from the highest down.

A pool's state says what is still to be dealt. A move is (how many dice show this face, the next
state, the ways for that to happen).
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import call
from typing import Any

from gamecalc.budget import spend
from gamecalc.dice.exact.facts import Ends, Fact
from gamecalc.dice.exact.weights import Weights, product_steps

State = Any
Move = tuple[int, State, int]
NO_CAP = 10**9

# A pool of several parts meets each state of one part again with each state of the others.
_recent = lru_cache(maxsize=64)


def highest_first(faces: Iterable[Any]) -> list[Any]:
    return sorted(faces, key=lambda face: (isinstance(face, str), face), reverse=True)


class Pool(ABC):
    faces: list[Any]
    """Every face that can show, highest first."""
    most: int
    """The most dice that it can hold."""
    bits: float
    """About how large `total` is, known before that is worked out."""
    sized = True
    """Whether `size` can tell how many dice a state holds."""

    @abstractmethod
    def total(self) -> int:
        """The denominator of the pool's counts."""

    @abstractmethod
    def starts(self) -> dict[State, int]: ...

    @abstractmethod
    def deal(self, state: State, face: Any, cap: int) -> list[Move]:
        """The moves in which fewer than `cap` dice show the face."""

    @abstractmethod
    def ways(self, state: State) -> int:
        """The ways to deal out all that is left."""

    @abstractmethod
    def size(self, state: State) -> int: ...


class Dice(Pool):
    """Identical dice. The state is (the next face's place, the dice left)."""

    def __init__(self, die: Weights, count: int) -> None:
        self.die = die
        self.most = count
        self.bits = count * math.log2(die.total)
        self.faces = highest_first(die.counts)
        weights = [die.counts[face] for face in reversed(self.faces)]
        self._weight_from = [*accumulate(weights, initial=0)][::-1]

    def total(self) -> int:
        return self._fill(self.die.total, self.most)

    def starts(self) -> dict[State, int]:
        return {(0, self.most): 1} if self.faces or not self.most else {}

    def deal(self, state: State, face: Any, cap: int) -> list[Move]:
        place, left = state
        if not left or self.faces[place] != face:
            return [(0, state, 1)]
        weight = self.die.counts[face]
        counts = self._counts(left, weight, self._weight_from[place + 1])
        return [
            (
                count,
                (place + 1, left - count) if count < left else (0, 0),
                self._pick(left, weight, count),
            )
            for count in range(counts.start, min(counts.stop, cap))
        ]

    def ways(self, state: State) -> int:
        return self._fill(self._weight_from[state[0]], state[1])

    def size(self, state: State) -> int:
        return int(state[1])

    def _counts(self, left: int, weight: int, lower_weight: int) -> range:
        return range(0 if lower_weight else left, left + 1)

    def _pick(self, left: int, weight: int, count: int) -> int:
        return int(math.comb(left, count) * weight**count)

    def _fill(self, weight: int, left: int) -> int:
        return int(weight**left)


class Hand(Dice):
    """Cards drawn from a deck, whose weights are numbers of copies."""

    def _counts(self, left: int, weight: int, lower_weight: int) -> range:
        return range(max(0, left - lower_weight), min(left, weight) + 1)

    def _pick(self, left: int, weight: int, count: int) -> int:
        return math.comb(weight, count)

    def _fill(self, weight: int, left: int) -> int:
        return math.comb(weight, left)


class Listed(Pool):
    """Sorted rolls, listed one by one. The state is the rest of a roll."""

    def __init__(self, rolls: Weights) -> None:
        self.rolls = rolls
        self.most = max(map(len, rolls.counts), default=0)
        self.bits = rolls.bits
        self.faces = highest_first({face for roll in rolls.counts for face in roll})

    def total(self) -> int:
        return self.rolls.total

    def starts(self) -> dict[State, int]:
        return self.rolls.counts

    def deal(self, state: State, face: Any, cap: int) -> list[Move]:
        count = state.count(face)
        return [(count, state[count:], 1)] if count < cap else []

    def ways(self, state: State) -> int:
        return 1

    def size(self, state: State) -> int:
        return len(state)


class Rolled:
    """A named pool in one roll: just the facts that the formula goes on to read from it."""

    __slots__ = ("_places", "_values")

    def __init__(self, places: Mapping[Fact, int], values: tuple[Any, ...]) -> None:
        self._places, self._values = places, values

    @property
    def dice(self) -> tuple[Any, ...]:
        """Those of its dice that are known."""
        return next((self._values[p] for f, p in self._places.items() if isinstance(f, Ends)), ())

    def read(self, fact: Fact) -> Any:
        place = self._places.get(fact)
        return fact.of(self.dice) if place is None else self._values[place]


class Named(Listed):
    def __init__(self, rolled: Rolled) -> None:
        super().__init__(Weights.certain(rolled.dice))
        self.rolled = rolled


class Union(Pool):
    """Several independent pools together. The state is a tuple of theirs."""

    def __init__(self, parts: Sequence[Pool]) -> None:
        self.parts: list[Pool] = []
        for part in parts:
            self.parts += part.parts if type(part) is Union else [part]
        spend(4 * sum(len(part.faces) + 5 for part in parts))
        self.faces = highest_first({face for part in parts for face in part.faces})
        self._ways_of_parts = [_recent(part.ways) for part in self.parts]
        self._deals_of_parts = [_recent(part.deal) for part in self.parts]
        self.most = sum(part.most for part in parts)
        self.bits = sum(part.bits for part in parts)
        self.sized = all(part.sized for part in parts)

    def total(self) -> int:
        return math.prod(part.total() for part in self.parts)

    def starts(self) -> dict[State, int]:
        starts = Weights.certain(())
        for part in self.parts:
            starts = starts.combine(Weights(part.starts(), 1), lambda states, s: (*states, s))
        return starts.counts

    def deal(self, state: State, face: Any, cap: int) -> list[Move]:
        moves: list[Move] = [(0, (), 1)]
        for deal, own in zip(self._deals_of_parts, state, strict=True):
            options = deal(own, face, cap)
            if len(moves) > 100:
                pairs = len(moves) * len(options)
                spend(pairs * 3, pairs * (200 + 8 * len(state) + self.bits / 7))
            moves = [
                (count + more, (*states, after), ways * more_ways)
                for count, states, ways in moves
                for more, after, more_ways in options
                if count + more < cap
            ]
        return moves

    def ways(self, state: State) -> int:
        return math.prod(map(call, self._ways_of_parts, state))

    def size(self, state: State) -> int:
        return sum(part.size(own) for part, own in zip(self.parts, state, strict=True))


class Kept(Pool):
    """The dice in a window of ranks. The state is (the inner state, dice to skip, dice to take).

    Once the window is full the lower dice no longer matter. All the ways for that to happen are
    one move, to the state None, and are counted by subtracting the others.
    """

    def __init__(self, inner: Pool, rule: str, amount: int) -> None:
        self.rules: list[tuple[str, int]] = [(rule, amount)]
        if isinstance(inner, Kept):
            self.rules = inner.rules + self.rules
            inner = inner.inner
        self.inner: Pool = inner
        self.faces = inner.faces
        self.bits = inner.bits
        self.most = self.window(inner.most)[1]

    def window(self, size: int) -> tuple[int, int]:
        """How many of so many dice are skipped from the top, and how many are then taken."""
        skip, take = 0, size
        for rule, amount in self.rules:
            amount = min(amount, take)
            kept = amount if rule[0] == "k" else take - amount
            if rule in ("kl", "dh"):
                skip += take - kept
            take = kept
        return skip, take

    def total(self) -> int:
        return self.inner.total()

    def starts(self) -> dict[State, int]:
        starts: Counter[State] = Counter()
        for state, weight in self.inner.starts().items():
            skip, take = self.window(self.inner.size(state))
            if take:
                starts[state, skip, take] += weight
            else:
                starts[None] += weight * self.inner.ways(state)
        return starts

    def deal(self, state: State, face: Any, cap: int) -> list[Move]:
        if state is None:
            return [(0, None, 1)]
        own, skip, take = state
        moves: list[Move] = []
        filled = self.inner.ways(own)
        options = self.inner.deal(own, face, skip + take)
        spend(len(options) * 4 * product_steps(self.bits / 2, self.bits / 2))
        for count, after, ways in options:
            filled -= ways * self.inner.ways(after)
            kept = max(0, count - skip)
            if kept < cap:
                moves.append((kept, (after, max(0, skip - count), take - kept), ways))
        if filled and take < cap:
            moves.append((take, None, filled))
        return moves

    def ways(self, state: State) -> int:
        return 1 if state is None else self.inner.ways(state[0])

    def size(self, state: State) -> int:
        return 0 if state is None else int(state[2])


class Opposed(Pool):
    """What `cancel` leaves of one pool, or the dice of the other that it `beats`.

    The state is both pools' states and, for `beats`, how many more of the left's dice than the
    right's have been dealt: those are the higher dice still waiting for a partner.
    """

    sized = False

    def __init__(self, rule: str, left: Pool, right: Pool) -> None:
        self.cancels = rule == "cancel"
        self.left, self.right = left, right
        self._deal_left, self._deal_right = _recent(left.deal), _recent(right.deal)
        self.faces = highest_first({*left.faces, *right.faces})
        self.most = left.most if self.cancels else min(left.most, right.most)
        self.bits = left.bits + right.bits

    def total(self) -> int:
        return self.left.total() * self.right.total()

    def starts(self) -> dict[State, int]:
        left, right = Weights(self.left.starts(), 1), Weights(self.right.starts(), 1)
        return left.combine(right, lambda ours, theirs: (ours, theirs, 0)).counts

    def deal(self, state: State, face: Any, cap: int) -> list[Move]:
        lefts = self._deal_left(state[0], face, NO_CAP)
        rights = self._deal_right(state[1], face, NO_CAP)
        pairs = len(lefts) * len(rights)
        spend(
            pairs * 3 * product_steps(self.left.bits, self.right.bits),
            pairs * (250 + self.bits / 7),
        )
        if self.cancels:
            return [
                (max(0, ours - theirs), (left, right, 0), left_ways * right_ways)
                for ours, left, left_ways in lefts
                for theirs, right, right_ways in rights
            ]
        lead = state[2]
        beaten = [min(max(lead, 0), theirs) for theirs, _, _ in rights]
        return [
            (count, (left, right, lead + ours - theirs), left_ways * right_ways)
            for ours, left, left_ways in lefts
            for count, (theirs, right, right_ways) in zip(beaten, rights, strict=True)
        ]

    def ways(self, state: State) -> int:
        return self.left.ways(state[0]) * self.right.ways(state[1])

    def size(self, state: State) -> int:
        raise TypeError("An opposed pool's size depends on its roll, so list it before keeping.")
