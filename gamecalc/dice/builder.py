"""Formulas written for the user, with their numbers as constants that can be varied."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gamecalc.dice.formula import Formula
from gamecalc.dice.notation import tree
from gamecalc.dice.notation.scanner import Scanner
from gamecalc.dice.operators import COMPARISONS
from gamecalc.dice.plain import die_notation


class Recipe(NamedTuple):
    dice: int = 5
    sides: int = 10
    reroll_up_to: int = 0
    explode: str = ""
    keep: str = ""
    kept: int = 1
    count_from: int | None = None
    bonus: int = 0
    target: int | None = None

    def formula(self) -> str:
        """
        >>> Recipe(4, 6, keep="kh", kept=3, target=15).formula().splitlines()
        ['dice = 4 in 1..12; keep = 3 in 1..12; needed = 15', '(dice)d6kh(keep) >= needed']
        """
        most = max(12, 2 * self.dice, self.kept)
        constants = [f"dice = {self.dice} in 1..{most}"]
        roll = "(dice)" + die_notation(self.sides)
        roll += f"ro<={self.reroll_up_to}" if self.reroll_up_to else ""
        roll += self.explode
        if self.keep:
            constants.append(f"keep = {self.kept} in 1..{most}")
            roll += f"{self.keep}(keep)"
        if self.count_from is not None:
            constants.append(f"target = {self.count_from} in 1..{max(self.sides, self.count_from)}")
            roll += "cs>=(target)"
        if self.bonus:
            constants.append(f"bonus = {self.bonus}")
            roll += " + bonus"
        if self.target is not None:
            constants.append(f"needed = {self.target}")
            roll += " >= needed"
        return f"{'; '.join(constants)}\n{roll}"


def with_constants(formula: Formula) -> str | None:
    """The formula with its pool sizes, targets and bonuses named. None if it has none.

    >>> with_constants(Formula("/roll 5d10cs>=7")).splitlines()
    ['dice = 5 in 1..12; target = 7 in 1..10', '(dice)d10cs>=(target)']
    """
    text = Scanner(formula.text).text
    taken = set(re.findall(r"\w+", text))
    found = {
        literal.span.start: (literal, role, top)
        for node in formula.written.descendants()
        for literal, role, top in _dials(node)
        if isinstance(literal, tree.Literal) and re.fullmatch("[0-9]{1,6}", literal.span.text)
    }
    constants, pieces, done = [], [], 0
    for start, (literal, role, top) in sorted(found.items()):
        name = next(n for i in range(1, 9_999) if (n := f"{role}{i if i > 1 else ''}") not in taken)
        taken.add(name)
        value = int(literal.span.text)
        span = f" in {min(value, 1)}..{max(top, value)}" if top else ""
        constants.append(f"{name} = {value}{span}")
        pieces += [text[done:start], name if role in ("bonus", "needed") else f"({name})"]
        done = literal.span.end
    return (
        f"{'; '.join(constants)}\n{''.join([*pieces, text[done:]]).strip()}" if constants else None
    )


def _dials(node: tree.Node) -> Iterator[tuple[tree.Node, str, int | None]]:
    """The parts of a node that a designer tunes, each with a name and the top of its range."""
    match node:
        case tree.Dice(count=tree.Literal(value=int(count))):
            yield node.count, "dice", min(max(12, 2 * count), 1_000)
        case tree.Keep():
            yield node.amount, "keep" if node.rule[0] == "k" else "drop", 12
        case tree.Count(
            pool=tree.Dice(die=tree.Die(faces=[tree.Face(last=tree.Literal(value=int(top)))]))
        ):
            yield node.success.value, "target", top
        case tree.Count():
            yield node.success.value, "target", None
        case tree.Binary(operator="+" | "-"):
            yield node.right, "bonus", None
        case tree.Binary() if node.operator in COMPARISONS:
            yield node.right, "needed", None
