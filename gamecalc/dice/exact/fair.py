"""Closed forms for fair dice. Faces count from 0, and counts are over sides ** dice."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise

from gamecalc.dice.exact import costs


def keep_highest(dice: int, sides: int, keep: int) -> list[int]:
    """The ways for the highest dice to reach each total, lowest first.

    Condition on the lowest kept face t and on how many dice a lie above it. Those add
    (x (1 - x^m) / (1 - x))^a to the total, with m faces above t. The numerator has only a + 1
    terms, and dividing by 1 - x is a running sum, which Horner's rule shares among all faces.

    >>> keep_highest(2, 4, 1)
    [1, 3, 5, 7]
    """
    size = keep * (sides - 1) + 1
    bits = dice * math.log2(sides) + keep
    costs.keeping_highest(keep, size, bits)
    dropped = dice - keep
    # rest[t]: the ways for the dice not above t to be at most t, with at most `dropped` below it.
    rest = [(face + 1) ** dropped for face in range(sides)]
    all_below = [face ** (dropped + 1) for face in range(sides)]
    ways = [0] * size
    for above in range(keep - 1, -1, -1):
        too_many = math.comb(dice - above - 1, dropped)
        rest = [(t + 1) * rest[t] - too_many * all_below[t] for t in range(sides)]
        choices = math.comb(dice, above)
        terms = [(-1) ** j * math.comb(above, j) * choices for j in range(above + 1)]
        ways = list(accumulate(ways))
        for face in range(sides - 1 if above else sides):
            places = range(face * keep + above, size, max(1, sides - 1 - face))
            others = rest[face]
            for place, term in zip(places, terms, strict=False):
                ways[place] += term * others
    return ways


def largest_sets(dice: int, sides: int, ranks: int) -> Counter[tuple[int, ...]]:
    """The ways to roll each list of set sizes: the first `ranks`, and any tied with the last.

    Choose the largest size, the faces that have it and their dice. The other dice form smaller
    sets, which is a coefficient in a power of a truncated exponential generating function.
    """
    bits = dice * math.log2(sides)

    @cache
    def none_above(cap: int, faces: int, count: int) -> int:
        if count <= cap or count > cap * faces:
            return int(faces**count) if count <= cap else 0
        costs.smaller_sets(count, cap, bits)
        ways = [faces**n for n in range(cap + 1)]
        for n in range(cap + 1, count + 1):  # J. C. P. Miller's recurrence for a power of a series
            terms = [(faces * j + j - n) * math.comb(n, j) * ways[n - j] for j in range(1, cap + 1)]
            ways.append(sum(terms) // n)
        return int(ways[count])

    def sets(
        count: int, faces: int, cap: int, wanted: int
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        if count == 0 or wanted <= 0:
            yield (), none_above(cap, faces, count)
            return
        for size in range(1, min(cap, count) + 1):
            placed = 1
            for tied in range(1, min(faces, count // size) + 1):
                costs.placing_a_set(dice, bits)
                left = count - tied * size
                placed *= math.comb(left + size, size)
                if left <= (size - 1) * (faces - tied):
                    for sizes, ways in sets(left, faces - tied, size - 1, wanted - tied):
                        yield (size,) * tied + sizes, math.comb(faces, tied) * placed * ways

    costs.largest_sets(dice, bits)
    return Counter(dict(sets(dice, sides, dice, ranks)))


def straights(dice: int, sides: int) -> dict[int, int]:
    """The ways to roll each longest run: which faces appear, times the ways to show just those.

    The absent faces cut the present ones into runs, and inclusion and exclusion counts the cuts
    that leave no run too long.
    """
    most = min(dice, sides)
    costs.straights(most, dice * math.log2(sides))
    differences = [shown**dice for shown in range(most + 1)]
    ways: Counter[int] = Counter()
    for shown in range(1, most + 1):
        differences = [b - a for a, b in pairwise(differences)]
        onto, absent, shorter = differences[0], sides - shown, 0
        for run in range(1, shown + 1):
            within = sum(
                (-1) ** j * math.comb(absent + 1, j) * math.comb(sides - j * (run + 1), absent)
                for j in range(shown // (run + 1) + 1)
            )
            ways[run] += (within - shorter) * onto
            shorter = within
    return +ways
