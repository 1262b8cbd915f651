"""The joint distribution of some facts about a pool, by the quickest method that fits."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import product
from operator import itemgetter
from typing import Any

from gamecalc.budget import paced, spend
from gamecalc.dice.exact import fair, keeping, sums
from gamecalc.dice.exact.explosions import Exploding
from gamecalc.dice.exact.facts import (
    EVERY_DIE,
    Additive,
    Fact,
    Highest,
    Lowest,
    SetFace,
    SetSize,
    Straight,
    Total,
)
from gamecalc.dice.exact.pools import Dice, Hand, Kept, Listed, Named, Pool, Union
from gamecalc.dice.exact.walk import MOST_PACKED_BITS, Code, walk
from gamecalc.dice.exact.weights import Weights, table_bytes

_EXTREMES = {Highest(1), Lowest(1)}


def measure_one(pool: Pool, fact: Fact) -> Weights:
    if isinstance(fact, Additive) and not _named_parts(pool):
        if isinstance(fact, Total) and (total := _fair_kept_total(pool)):
            return total
        return _tally(pool, fact.value)
    return measure(pool, (fact,)).map(itemgetter(0))


def measure(pool: Pool, facts: Sequence[Fact]) -> Weights:
    """Outcomes are tuples, in the order of the facts. Additive facts must come first."""
    if isinstance(pool, Named):
        return Weights.certain(tuple(map(pool.rolled.read, facts)))
    additive = [fact for fact in facts if isinstance(fact, Additive)]
    joint = _measure(pool, additive, facts[len(additive) :])
    if named := _named_parts(pool):
        # Only some of a named pool's dice are known, so add what the others contribute.
        unseen = [sum(p.rolled.read(f) - f.of(p.rolled.dice) for p in named) for f in additive]
        return joint.map(
            lambda values: (*map(sum, zip(values, unseen, strict=False)), *values[len(unseen) :])
        )
    return joint


def kept(pool: Pool, rule: str, amount: int) -> Pool:
    if not pool.sized:
        pool = Listed(measure_one(pool, EVERY_DIE))
    return Kept(pool, rule, amount)


def _named_parts(pool: Pool) -> list[Named]:
    parts = pool.parts if isinstance(pool, Union) else [pool]
    return [part for part in parts if isinstance(part, Named)]


def _measure(pool: Pool, additive: Sequence[Additive], others: Sequence[Fact]) -> Weights:
    if not others:
        if additive == [Total()] and (total := _fair_kept_total(pool)):
            return total.map(lambda value: (value,))
        code = Code(additive, pool)
        coded = _tally(pool, code.of_face.__getitem__)
        return Weights(code.decode(coded.counts), coded.total)
    if type(pool) is Dice and pool.most and pool.faces:
        if set(others) <= _EXTREMES:
            return _with_extremes(pool, Code(additive, pool), others)
        if not additive and sums.is_fair(pool.die) and (pattern := _fair_pattern(pool, others)):
            return pattern
        if others == (EVERY_DIE,):
            rolls = min(math.comb(pool.most + len(pool.faces) - 1, pool.most), 10**18)
            spend(40 * rolls, table_bytes(2 * rolls, 56 * pool.most))
    ranks = [fact.rank for fact in others if isinstance(fact, Highest)]
    if pool.sized and not additive and len(ranks) == len(others):
        pool = Kept(pool, "kh", max(ranks))
    return walk(pool, [*additive, *others])


class _Valued(Additive):
    def __init__(self, value: Callable[[Any], Any]) -> None:
        self._value = value

    def value(self, face: Any) -> Any:
        return self._value(face)


def _tally(pool: Pool, value: Callable[[Any], Any]) -> Weights:
    """The sum of a value over the dice. Independent dice never need to be sorted for that."""
    if isinstance(pool, Exploding):
        return sums.power(pool.sum_of_one(value), pool.count)
    if isinstance(pool, Union):
        return reduce(sums.add, [_tally(part, value) for part in pool.parts])
    if isinstance(pool, Hand):
        return walk(Hand(pool.die.map(value), pool.most), [Total()]).map(itemgetter(0))
    if isinstance(pool, Dice):
        return sums.power(pool.die.map(value), pool.most)
    if isinstance(pool, Kept) and (best := _sum_of_kept_end(pool, value)):
        return best
    return walk(pool, [_Valued(value)]).map(itemgetter(0))


def _sum_of_kept_end(pool: Kept, value: Callable[[Any], Any]) -> Weights | None:
    """For dice of several kinds, whose states in a walk would multiply."""
    if type(pool.inner) is not Union:
        return None
    parts = pool.inner.parts
    groups = [part for part in parts if type(part) is Dice]
    skip, take = pool.window(pool.inner.most)
    if (
        len(groups) < len(parts)
        or not (take and pool.faces)
        or skip not in (0, pool.inner.most - take)
    ):
        return None
    worth = {face: value(face) for face in (pool.faces[::-1] if skip else pool.faces)}
    if set(map(type, worth.values())) != {int}:
        return None
    span = take * (max(worth.values()) - min(worth.values()))
    return (
        keeping.sum_of_best(groups, worth, take) if span * pool.bits <= MOST_PACKED_BITS else None
    )


def _fair_kept_total(pool: Pool) -> Weights | None:
    if not (isinstance(pool, Kept) and type(pool.inner) is Dice and sums.is_fair(pool.inner.die)):
        return None
    dice, faces = pool.inner.most, pool.faces
    skip, take = pool.window(dice)
    if take == 0 or skip not in (0, dice - take):
        return None
    if take == dice:
        return sums.power(pool.inner.die, dice)
    ways = fair.keep_highest(dice, len(faces), take)
    totals = enumerate(ways[::-1] if skip else ways, take * faces[-1])
    return Weights(dict(totals), len(faces) ** dice)


def _fair_pattern(pool: Dice, facts: Sequence[Fact]) -> Weights | None:
    dice, sides = pool.most, len(pool.faces)
    if list(facts) == [Straight()]:
        return Weights({(run,): n for run, n in fair.straights(dice, sides).items()}, sides**dice)
    ranks = [fact.rank for fact in facts if isinstance(fact, SetSize)]
    with_face = SetFace(1) in facts
    if len(ranks) + with_face < len(facts):
        return None
    counts: Counter[tuple[Any, ...]] = Counter()
    for sizes, ways in fair.largest_sets(dice, sides, max(ranks, default=1)).items():
        tied = sizes.count(sizes[0])
        shares = {None: ways}
        if with_face:  # any faces are as likely to be the tied ones, and the highest of them wins
            spend(20 * sides)
            each = ways // math.comb(sides, tied)
            places = enumerate(pool.faces[: sides - tied + 1], 1)
            shares = {face: each * math.comb(sides - place, tied - 1) for place, face in places}
        for face, share in shares.items():
            values = (f.finish(sizes[: f.rank]) if isinstance(f, SetSize) else face for f in facts)
            counts[tuple(values)] += share
    return Weights(+counts, sides**dice)


def _with_extremes(pool: Dice, code: Code, extremes: Sequence[Fact]) -> Weights:
    """The highest die is h when all are at most h but not all are below it; likewise the lowest."""
    faces, dice = pool.faces, pool.most
    places = range(len(faces))
    tops = places if Highest(1) in extremes else [0]
    bottoms = places if Lowest(1) in extremes else [places[-1]]
    spend(len(tops) * len(bottoms) * (20 + len(faces)))
    total = pool.total()
    held = 0

    @cache
    def all_within(top: int, bottom: int) -> dict[int, int]:
        nonlocal held
        window = {face: pool.die.counts[face] for face in faces[top : bottom + 1]}
        weight = sum(window.values()) or 1
        roll = sums.power(Weights(window, weight).map(code.of_face.__getitem__), dice)
        held += roll.bytes
        spend(12 * len(roll.counts), 2 * held)
        scale = weight**dice // roll.total
        return (
            roll.counts
            if scale == 1
            else {coded: ways * scale for coded, ways in roll.counts.items()}
        )

    counts: dict[tuple[Any, ...], int] = {}
    for top, bottom in paced(product(tops, bottoms), len(tops) * len(bottoms)):
        ways = dict(all_within(top, bottom))
        for high, low in product(range(1 + (tops is places)), range(1 + (bottoms is places))):
            if (high or low) and top + high <= bottom - low:
                sign = (-1) ** (high + low)
                for coded, count in all_within(top + high, bottom - low).items():
                    ways[coded] += sign * count
        ends = tuple(faces[top if fact == Highest(1) else bottom] for fact in extremes)
        counts |= code.decode({coded: n for coded, n in ways.items() if n}, *ends)
    return Weights(counts, total)
