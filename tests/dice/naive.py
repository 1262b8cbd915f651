"""Random formulas, each with its odds worked out by listing every roll.

It shares nothing with gamecalc, not even the parser: a formula's text and its meaning are built
side by side. Odds map (value, was it cut short) to a chance, and a pool is a sorted tuple.
"""

import math
import operator
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product, repeat
from typing import Any, NamedTuple

DEPTH = 2
TESTS = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "!=": operator.ne, **TESTS}


_allowance = [repeat(1)]


class TooManyRollsError(Exception):
    pass


class Expression(NamedTuple):
    text: str
    odds: Any
    """From the values of the names to the odds."""


def sure(value, cut=False):
    return {(value, cut): Fraction(1)}


def then(odds, follow):
    result = defaultdict(Fraction)
    for (value, cut), chance in odds.items():
        for (after, cut_after), more in follow(value).items():
            result[after, cut or cut_after] += chance * more
            if next(_allowance[0], None) is None:
                raise TooManyRollsError
    return result


def apply(function, *rolls):
    joint = sure(())
    for odds in rolls:
        joint = then(joint, lambda xs, odds=odds: then(odds, lambda x: sure((*xs, x))))
    return then(joint, lambda values: sure(function(*values)))


def merged(*pools):
    together = sure(())
    for pool in pools:
        together = apply(lambda a, b: tuple(sorted(a + b)), together, pool)
    return together


def uniform(faces):
    return {(face, False): Fraction(n, len(faces)) for face, n in Counter(faces).items()}


def call(template, function, *parts):
    return Expression(
        template.format(*(part.text for part in parts)),
        lambda names: apply(function, *(part.odds(names) for part in parts)),
    )


def ranked(values, rank):
    return values[rank - 1] if rank <= len(values) else 0


def sets(pool):
    return sorted(((n, face) for face, n in Counter(pool).items()), reverse=True)


def longest_run(pool):
    runs = (n for face in pool for n in range(1, 30) if all(face + i in pool for i in range(n)))
    return max(runs, default=0)


def one_die(faces, reroll, low, explode, trigger, floor):
    if reroll == "rr":
        roll = uniform([face for face in faces if face > low])
    else:
        roll = then(uniform(faces), lambda f: uniform(faces) if reroll and f <= low else sure(f))

    def chain(extra):
        def after(face):
            worth = face - (explode == "!p" and extra > 0)
            if not explode or face < trigger or extra == DEPTH:
                return sure((worth,), cut=bool(explode) and face >= trigger)
            return apply(lambda rest: (worth, *rest), chain(extra + 1))

        return then(roll, after)

    dice = apply(lambda rolls: (sum(rolls),), chain(0)) if explode == "!!" else chain(0)
    return apply(lambda rolls: tuple(sorted(max(roll, floor) for roll in rolls)), dice)


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.named = 0

    def choose(self, *options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def formula(self):
        """Named rolls, all of which are used, then one result or several."""
        scope, steps = [], []
        for _ in range(self.choose(0, 1, 1, 2, 2, 3)):
            steps.append(self.step(scope, 1))
        parts = [self.number(scope, 2) for _ in range(self.choose(1, 1, 2))]
        for name in scope:
            place = self.random.randrange(len(parts))
            parts[place] = call("({} + {})", operator.add, parts[place], self.use(name, scope))
        result = parts[0] if len(parts) == 1 else call("show {}, {}", lambda *xs: xs, *parts)
        return self.block(steps, result, "{}")

    def step(self, scope, size):
        is_pool = self.chance(0.6)
        value = self.pool(scope, size) if is_pool else self.number(scope, size)
        self.named += 1
        scope.append((f"n{self.named}", is_pool))
        return scope[-1][0], value

    def block(self, steps, result, brackets):
        def odds(names, done=0):
            if done == len(steps):
                return result.odds(names)
            name, value = steps[done]
            return then(value.odds(names), lambda roll: odds(names | {name: roll}, done + 1))

        lines = [f"{name} = {value.text}" for name, value in steps]
        return Expression(brackets.format("; ".join([*lines, result.text])), odds)

    def name(self, name):
        return Expression(name, lambda names: sure(names[name]))

    def use(self, named, scope):
        name, is_pool = named
        return self.fact(self.name(name), scope, 0) if is_pool else self.name(name)

    def literal(self, low=0, high=4):
        value = self.random.randint(low, high)
        return Expression(str(value), lambda names: sure(value))

    def small(self, scope, size):
        if size and self.chance(0.25):
            return call(
                "(floor({}) % 3)", lambda x: math.floor(x) % 3, self.number(scope, size - 1)
            )
        return self.literal(0, 3) if self.chance(0.3) else self.literal(2, 3)

    def branch(self, scope, size, make):
        test, yes, no = self.number(scope, size - 1), make(scope, size - 1), make(scope, size - 1)
        return Expression(
            f"(if {test.text} > 2 then {yes.text} else {no.text})",
            lambda names: then(test.odds(names), lambda x: (yes if x > 2 else no).odds(names)),
        )

    def number(self, scope, size):
        if size == 0 or self.chance(0.15):
            if scope and self.chance(0.7):
                return self.use(self.choose(*scope), scope)
            return self.literal() if self.chance(0.5) else self.fact(self.dice(scope, 0), scope, 0)
        kind = self.choose("fact", "fact", "fact", "sign", "other", "if", "block")
        if kind == "fact":
            return self.fact(self.pool(scope, size), scope, size - 1)
        if kind == "if":
            return self.branch(scope, size, self.number)
        if kind == "block":
            inner = list(scope)
            step = self.step(inner, size - 1)
            uses = self.use(inner[-1], inner), self.number(inner, size - 1)
            return self.block([step], call("{} - {}", operator.sub, *uses), "({})")
        left, right = self.number(scope, size - 1), self.number(scope, size - 1)
        sign = self.choose(*SIGNS)
        if kind == "sign":
            return call(f"({{}} {sign} {{}})", SIGNS[sign], left, right)
        return self.choose(
            call("min({}, {})", min, left, right),
            call("max({}, {})", max, left, right),
            call("({} / (abs({}) + 1))", lambda a, b: Fraction(a) / (abs(b) + 1), left, right),
            call("({} // (abs({}) + 1))", lambda a, b: a // (abs(b) + 1), left, right),
            call("(-ceil({} / 2))", lambda a: -math.ceil(Fraction(a) / 2), left),
            call("(not {} > 1)", lambda a: not a > 1, left),
            call("bands({}, 5, 2, 7, 4, 1)", lambda a: 5 if a < 2 else 7 if a < 4 else 1, left),
        )

    def fact(self, pool, scope, size):
        rank, sign = self.choose(1, 1, 2, 3), self.choose(*TESTS)
        options = [
            call("({} + 0)", sum, pool),
            call("({} + 0)", sum, pool),
            call(f"highest({{}}, {rank})", lambda p: ranked(p[::-1], rank), pool),
            call(f"lowest({{}}, {rank})", lambda p: ranked(p, rank), pool),
            call(f"setsize({{}}, {rank})", lambda p: ranked([n for n, _ in sets(p)], rank), pool),
            call(f"setface({{}}, {rank})", lambda p: ranked([f for _, f in sets(p)], rank), pool),
            call("straight({})", longest_run, pool),
            call("(pool({})cs>=3df1)", lambda p: sum((d >= 3) - (d == 1) for d in p), pool),
        ]
        if self.chance(0.25):
            target = self.number(scope, 0) if self.chance(0.5) else self.literal()
            return call(
                f"count({{}}, {sign} {{}})",
                lambda p, t: sum(TESTS[sign](d, t) for d in p),
                pool,
                target,
            )
        if size and self.chance(0.2):
            other = self.pool(scope, size - 1)
            return call(
                "beats({}, {})", lambda a, b: sum(map(operator.gt, a[::-1], b[::-1])), pool, other
            )
        return self.choose(*options)

    def dice(self, scope, size):
        die, faces = self.choose(
            *[(f"d{sides}", list(range(1, sides + 1))) for sides in (2, 3, 3, 4, 4)],
            ("dF", [-1, 0, 1]),
            ("d{0:2, 1, 4}", [0, 0, 1, 4]),
            ("d{-1..2, 2}", [-1, 0, 1, 2, 2]),
        )
        reroll, low = self.choose("", "", "", "ro", "rr"), faces[0]
        explode, trigger = self.choose("", "", "", "", "!", "!!", "!p"), self.choose(*faces[-2:])
        floor = self.choose(-9, -9, -9, 2)
        die += f"{reroll}<={low}" * bool(reroll) + f"{explode}>={trigger}" * bool(explode)
        die += "min2" * (floor == 2)
        one, count = one_die(faces, reroll, low, explode, trigger, floor), self.small(scope, size)
        return Expression(
            count.text + die, lambda names: then(count.odds(names), lambda n: merged(*[one] * n))
        )

    def pool(self, scope, size):
        named = [name for name, is_pool in scope if is_pool]
        if named and self.chance(0.35):
            return self.name(self.choose(*named))
        kind = self.choose(
            "dice", "keep", "keep", "join", "join", "totals", "repeat", "cancel", "draw", "if"
        )
        if size == 0 or kind == "dice":
            return self.dice(scope, size)
        if kind == "if":
            return self.branch(scope, size, self.pool)
        if kind == "draw":
            count, cards = self.random.randint(0, 5), [1, 1, 1, 2, 3, 3]
            hands = uniform(list(combinations(cards, count)))
            return Expression(f"draw({count}, deck{{1:3, 2, 3:2}})", lambda names: hands)
        if kind == "totals":
            parts = self.number(scope, size - 1), self.number(scope, size - 1)
            return call("{{{}, {}}}", lambda *values: tuple(sorted(values)), *parts)
        if kind == "repeat":
            count, body = (
                self.small(scope, size),
                call("{}", lambda x: (x,), self.number(scope, size - 1)),
            )
            return Expression(
                f"repeat({count.text}, {body.text})",
                lambda names: then(count.odds(names), lambda n: merged(*[body.odds(names)] * n)),
            )
        first = self.pool(scope, size - self.chance(0.6))
        if kind == "keep":
            rule = self.choose("kh", "kl", "dh", "dl")
            return call(
                f"pool({{}}){rule}{{}}",
                lambda p, n: kept(p, rule, n),
                first,
                self.small(scope, size),
            )
        second = self.pool(scope, size - 1)
        if kind == "join":
            return call("pool({}, {})", lambda a, b: tuple(sorted(a + b)), first, second)
        return call(
            "cancel({}, {})",
            lambda a, b: tuple(sorted((Counter(a) - Counter(b)).elements())),
            first,
            second,
        )


def kept(pool, rule, amount):
    top = max(len(pool) - amount, 0)
    return {"kh": pool[top:], "dh": pool[:top], "kl": pool[:amount], "dl": pool[amount:]}[rule]


def listed_odds(expression, most_steps=15_000):
    """Each result's chance, and the chance of being cut short."""
    odds, cut_short = defaultdict(Fraction), Fraction(0)
    _allowance[0] = iter(range(most_steps))
    try:
        listed = expression.odds({})
    finally:
        _allowance[0] = repeat(1)
    for (value, cut), chance in listed.items():
        odds[value] += chance
        cut_short += chance * cut
    return dict(odds), cut_short


def by_listing(function, *dice):
    """The odds of a function of some fair dice, each given by its sides or its list of faces."""
    faces = [range(1, die + 1) if isinstance(die, int) else die for die in dice]
    counts = Counter(function(*roll) for roll in product(*faces))
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}
