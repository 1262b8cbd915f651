"""Attacks that hit on d20 + bonus >= armor. A 20 always hits and a 1 never does."""

import re

from gamecalc.dice.formula import read
from gamecalc.errors import InputError, quoted

_CONSTANTS = "bonus = {} in -10..30; armor = {} in 0..40; attacks = {} in 1..10\n"
_ATTACK = (
    "repeat(attacks, (r = d20; if r == 20 or r > 1 and r + bonus >= armor then max(0, {}) else 0))"
)
_WRITTEN = re.compile(re.escape(_CONSTANTS + _ATTACK).replace(re.escape("{}"), "(.*)"))
_NAMES = ("r", "bonus", "armor", "attacks")


def d20_attack(bonus: int, armor: int, damage: str) -> str:
    return _CONSTANTS.format(bonus, armor, 1) + _ATTACK.format(damage)


def d20_damage(formula: str) -> str | None:
    """The damage dice in a formula that `d20_attack` wrote. None for any other formula.

    >>> d20_damage(d20_attack(-1, 12, "2d6 + 1")), d20_damage("d6")
    ('2d6 + 1', None)
    """
    match = _WRITTEN.fullmatch(formula)
    return match[4] if match else None


def with_d20_damage(formula: str, damage: str) -> str:
    """The same d20 attack with other damage dice. A fault in them quotes only them."""
    old = d20_damage(formula)
    assert old is not None
    alone = read(damage, _NAMES)
    changed = formula.replace(_ATTACK.format(old), _ATTACK.format(damage))
    if len(alone.shapes) == 1 and not alone.constants and _is_readable(changed):
        return changed
    raise InputError(f"The damage must be one roll, such as 2d6 + 3, not {quoted(damage)}.")


def _is_readable(formula: str) -> bool:
    try:
        read(formula, ())
    except InputError:
        return False
    return True
