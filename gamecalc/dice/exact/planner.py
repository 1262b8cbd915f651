"""Rearrange a checked formula so that as little as possible is remembered at a time.

Each step moves inward to the smallest part of the formula that holds all of its uses, so a name
is forgotten after its last use and a name used once disappears. Results of `show` that share no
roll become separate factors.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gamecalc.budget import spend
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node, Step


class Need(NamedTuple):
    """A node that reads a named pool, alone or as one part of a larger pool."""

    reader: Node
    as_part: bool


class Factor(NamedTuple):
    positions: tuple[int, ...]
    """Which results of `show` it gives. Several come as a tuple."""
    node: Node


class Plan(NamedTuple):
    factors: list[Factor]
    needs: dict[str, set[Need]]
    """Everything that is read from each named pool."""


def plan(steps: Sequence[Step], parts: Sequence[Node]) -> Plan:
    steps = [step._replace(value=_without_blocks(step.value)) for step in steps]
    parts = [_without_blocks(part) for part in parts]
    factors = []
    needs: dict[str, set[Need]] = defaultdict(set)
    for positions in _sharing_rolls(steps, parts):
        group = tuple(parts[position] for position in positions)
        node = _placed(steps, group[0] if len(group) == 1 else tree.Show(group[0].span, group))
        _collect_needs(node, set(), needs)
        factors.append(Factor(positions, node))
    return Plan(factors, needs)


def _sharing_rolls(steps: Sequence[Step], parts: Sequence[Node]) -> list[tuple[int, ...]]:
    rolls_behind: dict[str, set[str]] = {}

    def rolls(node: Node) -> set[str]:
        return set().union(*(rolls_behind.get(name, ()) for name in node.names))

    for name, _, value in steps:
        rolls_behind[name] = rolls(value) | ({name} if value.rolls else set())
    groups: list[tuple[set[str], list[int]]] = []
    for position, part in enumerate(parts):
        shared, positions = rolls(part), [position]
        for group in [group for group in groups if group[0] & shared]:
            groups.remove(group)
            shared, positions = shared | group[0], positions + group[1]
        groups.append((shared, positions))
    return sorted(tuple(sorted(positions)) for _, positions in groups)


def _without_blocks(node: Node) -> Node:
    children = {child: _without_blocks(child) for child in node.children}
    if any(old is not new for old, new in children.items()):
        node = node.mapped(children.__getitem__)
    return _placed(node.steps, node.result) if isinstance(node, tree.Block) else node


def _placed(steps: Sequence[Step], result: Node) -> Node:
    if not steps:
        return result
    # Settings, such as a count's target, are rolled before the pools that they are asked of.
    early = set(_settings_in([result, *(step.value for step in steps)]))
    for step in reversed(steps):
        if step.name in early:
            early |= step.value.names
    for step in sorted(steps, key=lambda step: step.name not in early)[::-1]:
        if step.name in result.names:
            result = _sunk(step, result, is_setting=step.name in early)
    return result


def _settings_in(nodes: Iterable[Node]) -> Iterable[str]:
    for root in nodes:
        for node in root.descendants():
            spend(4)
            if isinstance(node, tree.Reader | tree.Keep):
                for setting in node.children[1:]:
                    yield from setting.names


def _sunk(step: Step, node: Node, *, is_setting: bool) -> Node:
    if isinstance(node, tree.Name):
        return step.value
    spend(100)
    users = [child for child in node.children if step.name in child.names]
    if len(users) == 1 and _may_enter(step, node, users[0], is_setting=is_setting):
        inner = _sunk(step, users[0], is_setting=is_setting)
        return node.mapped(lambda child: inner if child is users[0] else child)
    return (tree.PoolLet if node.is_pool else tree.Let)(node.span, step.name, step.value, node)


def _may_enter(step: Step, node: Node, child: Node, *, is_setting: bool) -> bool:
    match node:
        case tree.Repeat():
            return child is not node.body
        case tree.If():  # a step is always rolled, which shows in its chance to be cut short
            return child is node.condition or not step.value.explodes
        case tree.Let():
            return child is node.value or not (is_setting and node.value.is_pool)
    return True


def _collect_needs(node: Node, asked: set[Need], needs: dict[str, set[Need]]) -> None:
    """Pass down what is asked of a pool until it reaches the names in it."""
    match node:
        case tree.Name():
            needs[node.name] |= asked
        case tree.Let():
            _collect_needs(node.body, asked, needs)
            _collect_needs(node.value, needs[node.name], needs)
        case _:
            if isinstance(node, tree.Join):
                asked = {need._replace(as_part=True) for need in asked}
            elif not isinstance(node, tree.If):
                asked = {Need(node, as_part=False)}
            for child in node.children:
                _collect_needs(child, asked if child.is_pool else set(), needs)
