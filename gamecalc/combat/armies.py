"""An army table as a round formula, and back, so that a link restores the table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamecalc.dice.plain import die_notation

_LINE = re.compile(
    r"  \((?:min\()?(?:max\()?(attackers|defenders)(?: - (\d{1,9}), 0\))?(?:, (\d{1,9})\))?\)"
    r"d\(?(\d{1,9})\)?cs([<>])=(\d{1,9})(?: \+|,)?  # (.*)"
)


class Unit(NamedTuple):
    name: str
    number: int
    sides: int
    hits_on: int
    or_less: bool = True


Army = Sequence[Unit]
"""In order of loss. Any strength beyond the table's is more of the first unit."""


def round_formula(attackers: Army, defenders: Army) -> str:
    """
    >>> attackers = [Unit("Infantry", 4, 6, 1), Unit("Tank", 2, 6, 3)]
    >>> print(round_formula(attackers, [Unit("Fort", 5, 6, 2)]))
    show
      (max(attackers - 2, 0))d6cs<=1 +  # Infantry
      (min(attackers, 2))d6cs<=3,  # Tank
      (defenders)d6cs<=2  # Fort
    """
    lines = ["show"]
    for side, army, ending in (("attackers", attackers, ","), ("defenders", defenders, "")):
        for place, unit in enumerate(army):
            lost_later = army[place + 1 :]
            reserve = sum(later.number for later in lost_later)
            standing = f"max({side} - {reserve}, 0)" if reserve else side
            if place:
                standing = f"min({standing}, {unit.number})"
            hits = f"({standing}){die_notation(unit.sides)}cs{'<' if unit.or_less else '>'}={unit.hits_on}"
            lines.append(
                f"  {hits}{' +' if lost_later else ending}  # {' '.join(unit.name.split())}"
            )
    return "\n".join(lines)


def armies_in(formula: str, attackers: int, defenders: int) -> tuple[Army, Army] | None:
    """The table that wrote a formula, at these strengths. None if no table did."""
    strength = {"attackers": attackers, "defenders": defenders}
    armies: dict[str, list[Unit]] = {"attackers": [], "defenders": []}
    for side, later, count, sides, sign, hits_on, name in _LINE.findall(formula):
        units = int(count) if count else max(strength[side] - int(later or 0), 0)
        armies[side].append(Unit(name, units, int(sides), int(hits_on), sign == "<"))
    first, second = armies.values()
    return (first, second) if first and second and round_formula(first, second) == formula else None
