"""A dice term once its numbers are known, checked against the rules and the limits."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from gamecalc.budget import spend
from gamecalc.dice.errors import FormulaError
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.tree import Node
from gamecalc.dice.operators import Test

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_DEPTH = 50
DEFAULT_DEPTH = 9

Settings = Mapping[Node, Any]
"""The value that each child of a node has in one roll."""


@dataclass(frozen=True)
class DieRules:
    faces: dict[Any, int]
    """Each face's weight."""
    reroll: str | None
    rerolled: frozenset[Any]
    explode: str | None
    exploding: frozenset[Any]
    floor: Any
    cap: Any

    def limited(self, value: Any) -> Any:
        if self.floor is not None:
            value = max(value, self.floor)
        return value if self.cap is None else min(value, self.cap)


def whole(node: Node, settings: Settings, what: str, least: int | None = 0) -> int:
    value = settings[node]
    if value.denominator != 1:
        raise FormulaError(
            f"{what} must be a whole number, and this can be {value}. Round it with floor(...).",
            node.span,
        )
    if least is not None and value < least:
        raise FormulaError(
            f"{what} must be {least} or more, and this can be {value}. "
            f"Raise it, or write max({least}, ...).",
            node.span,
        )
    return int(value)


def dice_count(node: Node, settings: Settings) -> int:
    count = whole(node, settings, "The number of dice or cards")
    if count > MAX_DICE:
        raise FormulaError(
            f"A term can have {MAX_DICE:,} dice, and this can be {count:,}. Use fewer.", node.span
        )
    return count


def test(condition: tree.Condition, settings: Settings) -> Test:
    return Test(condition.operator, settings[condition.value])


def keep_amount(node: tree.Keep, settings: Settings) -> int:
    return whole(node.amount, settings, "The number of dice to keep or drop")


def rank(node: tree.Read, settings: Settings) -> int:
    return whole(node.rank, settings, "A rank", least=1) if node.rank else 1


def die_rules(node: tree.Dice, settings: Settings) -> DieRules:
    die = node.die
    faces = _weighed(node, die.faces, settings)
    rerolled = frozenset(filter(test(die.reroll_on, settings), faces) if die.reroll_on else ())
    if die.reroll == "rr" and len(rerolled) == len(faces):
        raise FormulaError(
            "Every face would be rerolled, so this reroll can never stop. Narrow the condition, "
            "or reroll once with ro.",
            node.span,
        )
    exploding: frozenset[Any] = frozenset()
    if die.explode:
        trigger = test(die.explode_on, settings) if die.explode_on else Test("==", max(faces))
        exploding = frozenset(filter(trigger, faces))
        if not exploding:
            raise FormulaError(
                f"No face meets this explosion trigger: they run from {min(faces)} to "
                f"{max(faces)}. Change it, or write a bare ! for the top face.",
                node.span,
            )
    floor, cap = (settings[bound] if bound else None for bound in (die.floor, die.cap))
    if floor is not None and cap is not None and floor > cap:
        raise FormulaError("min is the floor and max the cap, so swap their numbers.", node.span)
    return DieRules(faces, die.reroll, rerolled, die.explode, exploding, floor, cap)


def hand_and_deck(node: tree.Draw, settings: Settings) -> tuple[int, dict[Any, int]]:
    count = dice_count(node.count, settings)
    deck = _weighed(node, node.cards, settings)
    if count > sum(deck.values()):
        raise FormulaError(
            f"This draws {count} cards from a deck of {sum(deck.values())}. "
            "Draw fewer, or add cards.",
            node.span,
        )
    return count, deck


def _weighed(node: Node, entries: Iterable[tree.Face], settings: Settings) -> dict[Any, int]:
    weights: Counter[Any] = Counter()
    for first, last, written_weight in entries:
        weight = whole(written_weight, settings, "A weight") if written_weight else 1
        faces: Iterable[Any]
        if not isinstance(first, Node):
            faces = [first]
        elif last is None:
            faces = [settings[first]]
        else:
            low = whole(first, settings, "A range's first face", least=None)
            high = whole(last, settings, "The top face", least=low)
            faces = range(low, min(high, low + MAX_SIDES) + 1)
            spend(len(faces))
        if weight:
            weights.update(dict.fromkeys(faces, weight))
        if len(weights) > MAX_SIDES:
            raise FormulaError(f"A die can have {MAX_SIDES:,} sides. Use fewer.", node.span)
    if not weights:
        raise FormulaError("Every weight here is 0. Give at least one face a weight.", node.span)
    return dict(weights)
