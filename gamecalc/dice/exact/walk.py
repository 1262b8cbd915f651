"""The general method: deal a pool out face by face, merging rolls that agree so far."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from gmpy2 import mpz

from gamecalc.budget import paced
from gamecalc.dice.exact import costs, sums
from gamecalc.dice.exact.facts import Additive, Fact, Finding
from gamecalc.dice.exact.pools import NO_CAP, Pool, State, States
from gamecalc.dice.exact.sums import Packed
from gamecalc.dice.exact.weights import Weights
from gamecalc.dice.values import Face, Number

MOST_PACKED_BITS = 4_000_000

Findings = tuple[Finding, ...]
"""What each of some facts comes to in one roll."""

Layer = dict[State, dict[States, Packed]]
"""The ways to reach each state of the pool with each state of the facts."""


class Code:
    """Several additive facts as the digits of one integer, so that one sum adds them all."""

    def __init__(self, facts: Sequence[Additive], pool: Pool) -> None:
        self.facts = facts
        self.of_face = dict.fromkeys(pool.faces, 0)
        self.slots = 1
        self.lowest = 0
        self._digits: list[tuple[int, int, int]] = []
        costs.coding(len(facts), len(pool.faces))
        for fact in facts:
            values = [fact.value(face) for face in pool.faces]
            scale = math.lcm(*(value.denominator for value in values))
            whole = [int(value * scale) for value in values]
            low, high = pool.most * min([0, *whole]), pool.most * max([0, *whole])
            for face, value in zip(pool.faces, whole, strict=True):
                self.of_face[face] += value * self.slots
            self.lowest += low * self.slots
            self.slots *= high - low + 1
            self._digits.append((high - low + 1, low, scale))

    def decode(self, counts: Mapping[Number, int], *more: Finding) -> dict[Findings, int]:
        """The same counts by the facts' values, each followed by `more`."""
        costs.decoding(len(counts), len(self.facts))
        columns: list[Sequence[Finding]] = []
        place, lowest = 1, self.lowest
        for base, low, scale in self._digits:
            digits = [(code - lowest) // place % base + low for code in counts]
            columns.append(digits if scale == 1 else [Fraction(digit, scale) for digit in digits])
            place *= base
        columns += [[value] * len(counts) for value in more]
        return dict(zip(zip(*columns, strict=True), counts.values(), strict=True))


def walk(pool: Pool, facts: Sequence[Fact]) -> Weights[Findings]:
    """The joint distribution of the facts, which lists the additive ones first.

    Where they fit, the additive facts stay out of the state: the ways are a packed polynomial in
    their code (see `sums`), and adding to them is a shift.
    """
    costs.raising_to_a_power(pool.bits)
    total = pool.total()
    width = total.bit_length()
    code = Code([fact for fact in facts if isinstance(fact, Additive)], pool)
    if code.slots * width > MOST_PACKED_BITS:
        code = Code([], pool)
    tracked = facts[len(code.facts) :]
    one = mpz(1) << (-code.lowest * width)
    start = tuple(fact.start for fact in tracked)
    layer: Layer = {state: {start: one * ways} for state, ways in pool.starts().items()}
    entry_bytes = costs.entry_bytes(len(tracked), code.slots * width)
    for face in paced(pool.faces, len(pool.faces)):
        layer = _deal(pool, layer, face, tracked, code.of_face[face] * width, entry_bytes)

    finished: dict[Findings, Packed] = defaultdict(int)
    for entries in layer.values():
        costs.finishing(len(entries), len(tracked))
        for states, ways in entries.items():
            finished[tuple(map(_finish, tracked, states))] += ways
    counts: dict[Findings, int] = {}
    for values, packed in paced(finished.items(), len(finished)):
        if code.facts:
            counts |= code.decode(sums.unpack(packed, width, code.lowest), *values)
        elif packed:
            counts[values] = int(packed)
        costs.holding(len(counts), width)
    return Weights(counts, total)


def _finish(fact: Fact, state: State) -> Finding:
    return fact.finish(state)


def _deal(
    pool: Pool, layer: Layer, face: Face, facts: Sequence[Fact], shift: int, entry_bytes: int
) -> Layer:
    after: Layer = {}
    stepped: dict[tuple[States, int], States] = {}
    held = sum(map(len, layer.values()))
    for state, entries in layer.items():
        moves = pool.deal(state, face, NO_CAP)
        if moves == [(0, state, 1)] and state not in after:
            after[state] = entries
            continue
        costs.dealing(len(moves) * len(entries), len(facts), held, entry_bytes)
        for count, next_state, ways in moves:
            if (target := after.get(next_state)) is None:
                target = after[next_state] = {}
            offset = count * shift
            for states, weight in entries.items():
                if count and facts:
                    key = states, count
                    if key not in stepped:
                        stepped[key] = tuple(
                            [f.step(s, face, count) for f, s in zip(facts, states, strict=True)]
                        )
                    states = stepped[key]
                if ways != 1:
                    weight = weight * ways
                if offset:
                    weight = weight << offset if offset > 0 else weight >> -offset
                if states in target:
                    target[states] += weight
                else:
                    target[states] = weight
                    held += 1
    return after
