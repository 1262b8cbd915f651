"""Roll a formula with random dice, straight from the rules and sharing no maths with `exact`."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

from gamecalc import budget
from gamecalc.dice import terms
from gamecalc.dice.distribution import Distribution, Outcome
from gamecalc.dice.formula import Formula, in_order, proper
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node
from gamecalc.dice.operators import UNARY, operation
from gamecalc.errors import LimitError

MOST_SAMPLES = 25_000
_FEWEST_SAMPLES = 100
# Effort is counted, not timed, so that a seed gives the same estimate on every machine. All of it
# is about a third of the usual work budget, which leaves room for a slow host.
_MOST_EFFORT = 4_000_000
_EFFORT_PER_NODE = 50
_EFFORT_PER_WEIGHTED_DIE = 4


class Shown(NamedTuple):
    """A term of the formula and the dice that it gave."""

    term: str
    dice: list[Any]


class Roll(NamedTuple):
    result: Outcome
    shown: list[Shown]


class Estimate:
    """Many rolls, read like `formula.Odds`."""

    def __init__(self, formula: Formula, rolls: Counter[tuple[Any, ...]], cut_short: int) -> None:
        self._shapes, self._rolls = formula.shapes, rolls
        self.samples = rolls.total()
        self.truncated = Fraction(cut_short, self.samples)
        self.bytes = len(rolls) * (150 + 40 * len(self._shapes))

    def part(self, position: int) -> Distribution:
        counts: Counter[Any] = Counter()
        for values, count in self._rolls.items():
            counts[values[position]] += count
        return Distribution(in_order(counts, [self._shapes[position]]), lambda: self.truncated)

    @property
    def joint(self) -> Distribution:
        if len(self._shapes) == 1:
            return self.part(0)
        return Distribution(in_order(self._rolls, self._shapes), lambda: self.truncated)


def roll(formula: Formula, values: Mapping[str, int], depth: int, seed: int | None = None) -> Roll:
    roller = _Roller(formula, values, depth, seed)
    results = tuple(map(proper, roller.roll(), formula.shapes))
    return Roll(results if len(results) > 1 else results[0], roller.shown)


def estimate(formula: Formula, values: Mapping[str, int], depth: int, seed: int) -> Estimate:
    roller = _Roller(formula, values, depth, seed)
    rolls: Counter[tuple[Any, ...]] = Counter()
    cut_short = 0
    for done in range(1, MOST_SAMPLES + 1):
        rolls[roller.roll()] += 1
        cut_short += roller.cut_short
        if roller.effort > _MOST_EFFORT:
            if done < _FEWEST_SAMPLES:
                raise _too_many_dice()
            break
    return Estimate(formula, rolls, cut_short)


def _too_many_dice() -> LimitError:
    return LimitError("This rolls too many dice even to estimate. Use fewer dice or repeats.")


class _Roller:
    def __init__(
        self, formula: Formula, values: Mapping[str, int], depth: int, seed: int | None
    ) -> None:
        self.checked, self.depth = formula.checked, depth
        self.random = random.Random(seed)
        self.constants = formula.defaults | dict(values)
        self.names: dict[str, Callable[[], Any]] = {}
        self.dice_rules: dict[Hashable, tuple[terms.DieRules, list[Any], list[int] | None]] = {}
        self.shown: list[Shown] = []
        self.cut_short = False
        self.effort = self.effort_before_roll = 0

    def roll(self) -> tuple[Any, ...]:
        self.shown, self.cut_short, self.effort_before_roll = [], False, self.effort
        self.define(self.checked.steps)
        return tuple(self.value(part) for part in self.checked.parts)

    def define(self, steps: tuple[tree.Step, ...]) -> None:
        for name, _, value in steps:
            self.names[name] = cache(partial(self.value, value))
            if value.explodes:
                self.names[name]()

    def exert(self, effort: int) -> None:
        self.effort += effort
        budget.spend(effort)
        if self.effort - self.effort_before_roll > _MOST_EFFORT / 4:
            raise _too_many_dice()

    def value(self, node: Node) -> Any:
        """A node's value or, for a pool, its list of dice."""
        match node:
            case tree.Literal():
                return node.value
            case tree.Name(name=name):
                return self.constants[name] if name in self.constants else self.names[name]()
        self.exert(_EFFORT_PER_NODE)
        match node:
            case tree.If():
                return self.value(node.then if self.value(node.condition) else node.otherwise)
            case tree.Block():
                self.define(node.steps)
                return self.value(node.result)
            case tree.Repeat():
                count = terms.dice_count(node.count, {node.count: self.value(node.count)})
                self.exert(count)
                return [self.value(node.body) for _ in range(count)]
        found = {child: self.value(child) for child in node.children}
        match node:
            case tree.Unary():
                return UNARY[node.operator](found[node.operand])
            case tree.Binary():
                return operation(node.operator, node.span)(found[node.left], found[node.right])
            case tree.Reader():
                self.exert(len(found[node.pool]))
                return _read(node, found)
        dice = self.pool(node, found)
        self.exert(len(dice))
        if not isinstance(node, tree.Join):
            self.shown.append(Shown(node.span.text, dice))
        return dice

    def pool(self, node: Node, found: terms.Settings) -> list[Any]:
        match node:
            case tree.Dice():
                return self.dice(node, found)
            case tree.Draw():
                count, deck = terms.hand_and_deck(node, found)
                self.exert(_EFFORT_PER_NODE + 2 * len(deck) + 4 * count)
                return self.random.sample(list(deck), count, counts=deck.values())
            case tree.Keep(rule=rule):
                ranked = sorted(found[node.pool], reverse=rule[1] == "h")
                amount = terms.keep_amount(node, found)
                return ranked[:amount] if rule[0] == "k" else ranked[amount:]
            case tree.Opposed(rule="cancel"):
                return list((Counter(found[node.left]) - Counter(found[node.right])).elements())
            case tree.Opposed():
                ours, theirs = (sorted(found[side], reverse=True) for side in node.children)
                return [low for high, low in zip(ours, theirs, strict=False) if high > low]
            case tree.Join():
                return [die for part in node.parts for die in found[part]]
        return [found[part] for part in node.children]

    def dice(self, node: tree.Dice, found: terms.Settings) -> list[Any]:
        key = (node, *[value for child, value in found.items() if child is not node.count])
        if key not in self.dice_rules:
            rules = terms.die_rules(node, found)
            self.exert(4 * len(rules.faces))
            stay = [f for f in rules.faces if rules.reroll != "rr" or f not in rules.rerolled]
            each = [rules.faces[face] for face in stay]
            self.dice_rules[key] = rules, stay, list(accumulate(each)) if max(each) > 1 else None
        rules, faces, weights = self.dice_rules[key]

        def throw(count: int) -> list[Any]:
            if weights:
                self.exert(_EFFORT_PER_WEIGHTED_DIE * count)
            return self.random.choices(faces, cum_weights=weights, k=count)

        def rerolled(face: Any) -> Any:
            return throw(1)[0] if face in rules.rerolled else face

        thrown = throw(terms.dice_count(node.count, found))
        if not any(node.die[2:]):
            return thrown
        dice: list[Any] = []
        for face in map(rerolled, thrown):
            chain = [face]
            while face in rules.exploding and len(chain) <= self.depth:
                face = rerolled(throw(1)[0])
                chain.append(face - 1 if rules.explode == "!p" else face)
            self.cut_short |= face in rules.exploding
            self.exert(8 * len(chain))
            dice += [sum(chain)] if rules.explode == "!!" else chain
        return [rules.limited(die) for die in dice]


def _read(node: tree.Reader, found: terms.Settings) -> Any:
    dice = found[node.pool]
    match node:
        case tree.Count(success=success, failure=failure):
            failures = sum(map(terms.test(failure, found), dice)) if failure else 0
            return sum(map(terms.test(success, found), dice)) - failures
        case tree.Symbol():
            return sum(dict(face).get(node.symbol, 0) for face in dice)
        case tree.Read(function="total"):
            return sum(dice)
        case tree.Read(function="size"):
            return len(dice)
        case tree.Read(function="symbols"):
            return tuple(sorted(sum((Counter(dict(face)) for face in dice), Counter()).items()))
        case tree.Read(function="straight"):
            runs: dict[Any, int] = {}
            for face in sorted(set(dice)):
                runs[face] = runs.get(face - 1, 0) + 1
            return max(runs.values(), default=0)
    assert isinstance(node, tree.Read)
    if node.function == "setsize":
        ranked = sorted(Counter(dice).values(), reverse=True)
    elif node.function == "setface":
        sets: Counter[Any] = Counter(dice)
        ranked = sorted(sets, key=lambda face: (sets[face], face), reverse=True)
    else:
        ranked = sorted(dice, reverse=node.function == "highest")
    rank = terms.rank(node, found)
    return ranked[rank - 1] if rank <= len(ranked) else 0
