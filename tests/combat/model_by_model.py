"""Fights played as at the table, with a list of each side's models. It shares nothing with the
solvers. A side is (health, damage faces, models, faces for the number of attacks)."""

from collections import Counter
from fractions import Fraction
from functools import cache


def hit(models, damage):
    """The wounded model takes it, and what that model can't take is lost."""
    if not models or damage <= 0:
        return models
    weakest, *others = sorted(models)
    return tuple(others) if damage >= weakest else (weakest - damage, *others)


def fresh(side):
    return (side[0],) * side[2]


def exact(a, b, order):
    """The chance of each pair of total healths at the end, and the expected rounds."""
    if order == "random":
        (one, rounds), (other, more) = exact(a, b, "a-first"), exact(a, b, "b-first")
        return Counter({end: p / 2 for end, p in (one + other).items()}), (rounds + more) / 2

    @cache
    def attacked(side, targets, attackers, attacks=0):
        if attacks:
            nexts = [attacked(side, hit(targets, d), attackers, attacks - 1) for d in side[1]]
        elif attackers:
            nexts = [attacked(side, targets, attackers - 1, made) for made in side[3]]
        else:
            return Counter({targets: Fraction(1)})
        return Counter({left: p / len(nexts) for left, p in sum(nexts, Counter()).items()})

    def one_round(ours, theirs):
        if order == "b-first":
            for us, p in attacked(b, ours, len(theirs)).items():
                yield from (((us, them), p * q) for them, q in attacked(a, theirs, len(us)).items())
            return
        for them, p in attacked(a, theirs, len(ours)).items():
            strikers = len(them if order == "a-first" else theirs)
            yield from (((us, them), p * q) for us, q in attacked(b, ours, strikers).items())

    @cache
    def play(ours, theirs):
        if not (ours and theirs):
            return Counter({(sum(ours), sum(theirs)): 1}), 0
        after = dict(one_round(ours, theirs))
        moves = 1 - after.pop((ours, theirs), 0)
        ends, rounds = Counter(), Fraction(1) / moves
        for state, p in after.items():
            later, more = play(*state)
            ends.update({end: q * p / moves for end, q in later.items()})
            rounds += more * p / moves
        return ends, rounds

    return play(fresh(a), fresh(b))


def played(a, b, order, dice):
    """One fight: A's share of the win, and the rounds that it took."""

    def attack(side, attackers, targets):
        for _ in attackers:
            for _ in range(dice.choice(side[3])):
                targets = hit(targets, dice.choice(side[1]))
        return targets

    if order == "random":
        order = dice.choice(["a-first", "b-first"])
    ours, theirs, rounds = fresh(a), fresh(b), 0
    while ours and theirs:
        rounds += 1
        if order == "a-first":
            theirs = attack(a, ours, theirs)
            ours = attack(b, theirs, ours)
        elif order == "b-first":
            ours = attack(b, theirs, ours)
            theirs = attack(a, ours, theirs)
        else:
            ours, theirs = attack(b, theirs, ours), attack(a, ours, theirs)
    return (1 if ours else 0 if theirs else 0.5), rounds
