"""Odds worked out by listing every roll, with the rules written as a player would apply them.

It shares nothing with gamecalc. A roll is a function from the cards left in the decks to the
chance of each (value, was it cut short, the cards left then). A pool is a sorted tuple of faces.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product, repeat
from typing import NamedTuple

from gmpy2 import mpq

DEPTH = 2

_allowance = [repeat(1)]


class TooManyRollsError(Exception):
    pass


class Face(NamedTuple):
    number: int
    stars: int = 0


def sure(value, cut=False):
    return lambda decks: {(value, cut, decks): mpq(1)}


def uniform(values):
    ways = Counter(values)
    return lambda decks: {(value, False, decks): mpq(n, len(values)) for value, n in ways.items()}


def then(roll, follow):
    follow = cache(follow)

    @cache
    def both(decks):
        odds = defaultdict(mpq)
        for (value, cut, left), chance in roll(decks).items():
            for (after, cut_after, left_after), more in follow(value)(left).items():
                odds[after, cut or cut_after, left_after] += chance * more
                if next(_allowance[0], None) is None:
                    raise TooManyRollsError
        return odds

    return both


def apply(function, *rolls):
    """The rolls are made in order, which matters when they draw cards."""
    joint = sure(())
    for roll in rolls:
        joint = then(joint, lambda xs, roll=roll: then(roll, lambda x: sure((*xs, x))))
    return then(joint, lambda values: sure(function(*values)))


def merged(*pools):
    together = sure(())
    for pool in pools:
        together = apply(lambda a, b: tuple(sorted(a + b)), together, pool)
    return together


def dealt(place, count):
    def deal(decks):
        hands = list(combinations(decks[place], min(count, len(decks[place]))))
        odds = defaultdict(mpq)
        for hand in hands:
            left = (*decks[:place], cancel(decks[place], hand), *decks[place + 1 :])
            odds[hand, False, left] += mpq(1, len(hands))
        return odds

    return deal


def one_die(faces, reroll, low, explode, trigger, floor):
    """The pool that one starting die gives."""
    if reroll == "rr":
        roll = uniform([face for face in faces if face.number > low])
    else:
        again = uniform(faces)
        roll = then(again, lambda face: again if reroll and face.number <= low else sure(face))

    def chain(extra):
        def after(face):
            worth = face._replace(number=face.number - (explode == "!p" and extra > 0))
            if not explode or face.number < trigger or extra == DEPTH:
                return sure((worth,), cut=bool(explode) and face.number >= trigger)
            return apply(lambda rest: (worth, *rest), chain(extra + 1))

        return then(roll, after)

    dice = apply(lambda rolls: (one_face(rolls),), chain(0)) if explode == "!!" else chain(0)
    return apply(lambda rolls: tuple(sorted(Face(max(n, floor), s) for n, s in rolls)), dice)


def best_play(dice, rerolls, most, worth):
    """The final roll. `dice` has each die's faces, and `worth` values a sorted roll."""

    def rerolled(roll, chosen):
        return list(product(*(dice[die] if die in chosen else [f] for die, f in enumerate(roll))))

    @cache
    def best(roll, left):
        if not left:
            return worth(tuple(sorted(roll))), ()
        options = []
        for size in range(min(most, len(dice)) + 1):
            for chosen in combinations(range(len(dice)), size):
                after = rerolled(roll, chosen)
                average = sum(best(each, left - 1)[0] for each in after) / len(after)
                held = sorted((f for die, f in enumerate(roll) if die not in chosen), reverse=True)
                options.append((average, -size, held, chosen))
        average, _, _, chosen = max(options)
        return average, chosen

    played = uniform(list(product(*dice)))
    for left in range(rerolls, 0, -1):
        played = then(played, lambda roll, left=left: uniform(rerolled(roll, best(roll, left)[1])))
    return apply(lambda roll: tuple(sorted(roll)), played)


def numbers(pool):
    return tuple(face.number for face in pool)


def plain(values):
    return tuple(sorted(map(Face, values)))


def one_face(pool):
    return Face(sum(numbers(pool)), sum(face.stars for face in pool))


def ranked(values, rank):
    return values[rank - 1] if rank <= len(values) else 0


def sets(pool):
    """The size and number of each set. Symbols tell faces apart only where they have no number."""
    alike = Counter(Face(face.number) if face.number else face for face in pool)
    return sorted(((size, face.number) for face, size in alike.items()), reverse=True)


def longest_run(values):
    runs = (n for low in values for n in range(1, 30) if all(low + i in values for i in range(n)))
    return max(runs, default=0)


def kept(pool, rule, amount):
    top = max(len(pool) - amount, 0)
    return {"kh": pool[top:], "dh": pool[:top], "kl": pool[:amount], "dl": pool[amount:]}[rule]


def cancel(ours, theirs):
    return tuple(sorted((Counter(ours) - Counter(theirs)).elements()))


def block(ours, theirs):
    left = list(numbers(ours))
    for blocker in reversed(numbers(theirs)):
        if reachable := [die for die in left if die <= blocker]:
            left.remove(max(reachable))
    return plain(left)


def beats(ours, theirs):
    return sum(a > b for a, b in zip(numbers(ours)[::-1], numbers(theirs)[::-1], strict=False))


def kills(health, *damages):
    fallen, left = 0, health
    for damage in damages:
        left -= max(damage, 0)
        if left <= 0:
            fallen, left = fallen + 1, health
    return fallen


def listed_odds(roll, decks=(), most_steps=8_000):
    """Each result's chance, and the chance of being cut short."""
    odds, cut_short = defaultdict(Fraction), Fraction(0)
    _allowance[0] = iter(range(most_steps))
    try:
        listed = roll(decks)
    finally:
        _allowance[0] = repeat(1)
    for (value, cut, _), chance in listed.items():
        exact = Fraction(int(chance.numerator), int(chance.denominator))
        odds[value] += exact
        cut_short += exact * cut
    return dict(odds), cut_short


def by_listing(function, *dice):
    """The odds of a function of some fair dice, each given by its sides or its list of faces."""
    faces = [range(1, die + 1) if isinstance(die, int) else die for die in dice]
    counts = Counter(function(*roll) for roll in product(*faces))
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}
