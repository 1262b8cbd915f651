"""Count the rolls of a planned formula, part by part, given a value for each name."""

import functools
from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import neg
from typing import Any, TypeVar

from gamecalc import cache
from gamecalc.budget import spend
from gamecalc.dice import terms
from gamecalc.dice.errors import FormulaError
from gamecalc.dice.exact import comparisons, pools, sums
from gamecalc.dice.exact.explosions import pool_of
from gamecalc.dice.exact.facts import EVERY_DIE, Additive, Ends, Fact, fact_read_by
from gamecalc.dice.exact.measure import kept, measure, measure_one
from gamecalc.dice.exact.planner import Plan
from gamecalc.dice.exact.weights import Weights
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node
from gamecalc.dice.operators import COMPARISONS, UNARY, operation

T = TypeVar("T")
_MOST_REMEMBERED_BYTES = 40_000_000


class Evaluator:
    """With `uncut`, rolls that the explosion depth cuts short are left out of every count."""

    def __init__(
        self, plan: Plan, constants: Mapping[str, int], depth: int, *, uncut: bool = False
    ) -> None:
        self._needs = plan.needs
        self._unrolled = set(constants)
        self._names: dict[str, Any] = dict(constants)
        self._depth, self._uncut = depth, uncut
        self._memo: dict[Hashable, Any] = {}
        self._memo_bytes = 0
        self._prepared: dict[Node, Callable[[], Any]] = {}

    def weights(self, node: Node) -> Weights:
        """The outcomes of a node: values or, for a pool, the `pools.Pool`s that it may be."""
        if not node.rolls and not node.is_pool:
            return Weights.certain(self._value(node))
        key = (node.serial, *[self._names[name] for name in node.names])
        if node.is_pool or not node.names <= self._unrolled:
            return self._once(key, lambda: self._count(node))
        # Sweeps and battles come back to this part with other constants that it does not read.
        key = (*key, self._depth, self._uncut) if node.explodes else key
        weights: Weights | None = cache.recall(key)
        if weights is None:
            weights = self._once(key, lambda: self._count(node))
            cache.keep(key, weights, weights.bytes)
        return weights

    def _once(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key in self._memo:
            remembered: T = self._memo[key]
            return remembered
        spend(60)
        value = compute()
        if isinstance(value, Weights):
            self._memo_bytes += 500 + value.bytes
        elif isinstance(value, pools.Pool):
            self._memo_bytes += 1_000 + 200 * len(value.faces)
        if self._memo_bytes > _MOST_REMEMBERED_BYTES:
            self._memo, self._memo_bytes = {}, 0
        self._memo[key] = value
        return value

    def _value(self, node: Node) -> Any:
        """The one value of a node that rolls nothing."""
        return node.value if isinstance(node, tree.Literal) else self._compiled(node)()

    def _compiled(self, node: Node) -> Callable[[], Any]:
        """Such a node is asked for its value in each roll of a name, so it is prepared once."""
        if node not in self._prepared:
            self._prepared[node] = self._compile(node)
        return self._prepared[node]

    def _compile(self, node: Node) -> Callable[[], Any]:
        names = self._names
        match node:
            case tree.Literal(value=value):
                return lambda: value
            case tree.Name(name=name):
                return lambda: names[name]
            case tree.Reader(pool=tree.Name(name=name)):
                fact: Callable[[], Fact] = functools.partial(self._fact, node)
                if all(setting.names <= self._unrolled for setting in _settings(node)):
                    fact = functools.cache(fact)
                return lambda: names[name].read(fact())
            case tree.Binary():
                apply = operation(node.operator, node.span)
                left, right = map(self._compiled, node.children)
                return lambda: apply(left(), right())
            case tree.If():
                condition, then, otherwise = map(self._compiled, node.children)
                return lambda: then() if condition() else otherwise()
            case tree.Unary():
                change, operand = UNARY[node.operator], self._compiled(node.operand)
                return lambda: change(operand())
            case tree.Show():
                parts = [self._compiled(part) for part in node.parts]
                return lambda: tuple([part() for part in parts])
        return lambda: next(iter(self._count(node).counts))

    def _fact(self, reader: Node) -> Fact:
        return fact_read_by(reader, {node: self._value(node) for node in _settings(reader)})

    def _count(self, node: Node) -> Weights:
        match node:
            case tree.Reader():
                return self._given(node.children, lambda found: self._read(node, found))
            case tree.Binary():
                return self._binary(node)
            case tree.Unary():
                return self.weights(node.operand).map(UNARY[node.operator])
            case tree.If():
                taken = self.weights(node.condition).map(bool)
                return taken.then(lambda yes: self.weights(node.then if yes else node.otherwise))
            case tree.Let():
                return self._let(node)
            case tree.Show():
                return self._joint(node.parts)
            case tree.Name():
                return Weights.certain(pools.Named(self._names[node.name]))
            case tree.Totals():
                dice = [pools.Dice(self.weights(part), 1) for part in node.parts]
                return Weights.certain(pools.Union(dice))
            case tree.Repeat():
                return self.weights(node.count).map(lambda count: self._repeated(node, count))
        return self._given(node.children, lambda found: Weights.certain(self._pool(node, found)))

    def _joint(self, nodes: Sequence[Node]) -> Weights:
        joint = Weights.certain(())
        for node in nodes:
            joint = joint.combine(self.weights(node), lambda values, value: (*values, value))
        return joint

    def _given(self, nodes: Sequence[Node], follow: Callable[[terms.Settings], Weights]) -> Weights:
        """Condition on the outcome of each of some independent nodes."""
        fixed = {node: self._value(node) for node in nodes if not node.rolls and not node.is_pool}
        rolled = [node for node in nodes if node not in fixed]
        if not rolled:
            return follow(fixed)
        if len(rolled) == 1:
            return self.weights(rolled[0]).then(lambda value: follow(fixed | {rolled[0]: value}))
        return self._joint(rolled).then(
            lambda values: follow(fixed | dict(zip(rolled, values, strict=True)))
        )

    def _read(self, node: tree.Reader, found: terms.Settings) -> Weights:
        pool, fact = found[node.pool], fact_read_by(node, found)
        return self._once((pool, fact), lambda: measure_one(pool, fact))

    def _binary(self, node: tree.Binary) -> Weights:
        left, right, sign = self.weights(node.left), self.weights(node.right), node.operator
        if sign in ("+", "-"):
            return sums.add(left, right.map(neg) if sign == "-" else right)
        if sign in COMPARISONS:
            return comparisons.compare(sign, left, right)
        if sign in ("min", "max"):
            return comparisons.extreme(sign, left, right)
        return left.combine(right, operation(sign, node.span))

    def _let(self, node: tree.Let) -> Weights:
        if not (node.value.rolls or node.value.is_pool) and node.value.names <= self._unrolled:
            self._unrolled.add(node.name)
        outcomes = self.weights(node.value)
        places = None
        if node.value.is_pool:
            facts = self._facts_needed(node)
            places = {fact: place for place, fact in enumerate(facts)}
            outcomes = outcomes.then(lambda p: self._once((p, facts), lambda: measure(p, facts)))

        names, is_plain = self._names, not (node.body.rolls or node.body.is_pool)
        body = self._compiled(node.body) if is_plain else functools.partial(self.weights, node.body)

        def given(outcome: Any) -> Any:
            names[node.name] = outcome if places is None else pools.Rolled(places, outcome)
            return body()

        return outcomes.map(given, costly=True) if is_plain else outcomes.then(given)

    def _facts_needed(self, node: tree.Let) -> tuple[Fact, ...]:
        """What to find out about a named pool. Listing its dice is the last resort."""
        facts: set[Fact] = set()
        for reader, as_part in self._needs[node.name]:
            if any(part.rolls or not part.names <= node.names for part in _settings(reader)):
                return (EVERY_DIE,)
            try:
                fact = self._fact(reader)
            except FormulaError:
                continue  # it is raised again if that branch is ever taken
            facts.add(fact.from_part() if as_part else fact)
        if EVERY_DIE in facts:
            return (EVERY_DIE,)
        if ends := {fact for fact in facts if isinstance(fact, Ends)}:
            both = Ends(max(end.highest for end in ends), max(end.lowest for end in ends))
            facts = facts - ends | {both}
        return tuple(sorted(facts, key=lambda fact: (not isinstance(fact, Additive), repr(fact))))

    def _repeated(self, node: tree.Repeat, written: Any) -> pools.Pool:
        count = terms.dice_count(node.count, {node.count: written})
        die = self.weights(node.body) if count else Weights({}, 1)
        return self._once((die, count), lambda: pools.Dice(die, count))

    def _pool(self, node: Node, found: terms.Settings) -> pools.Pool:
        def build() -> pools.Pool:
            match node:
                case tree.Dice():
                    count, rules = terms.dice_count(node.count, found), terms.die_rules(node, found)
                    return pool_of(rules, count, self._depth, uncut=self._uncut)
                case tree.Draw():
                    count, deck = terms.hand_and_deck(node, found)
                    return pools.Hand(Weights(deck, sum(deck.values())), count)
                case tree.Keep():
                    return kept(found[node.pool], node.rule, terms.keep_amount(node, found))
                case tree.Opposed():
                    return pools.Opposed(node.rule, found[node.left], found[node.right])
            return pools.Union([found[part] for part in node.children])

        return self._once(("pool", node.serial, *found.values()), build)


def _settings(reader: Node) -> Sequence[Node]:
    return reader.children[1:] if isinstance(reader, tree.Reader | tree.Keep) else ()
