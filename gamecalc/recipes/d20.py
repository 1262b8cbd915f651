"""Attacks that hit on d20 + bonus >= armor. A 20 always hits and a 1 never does."""

import re

from gamecalc import budget
from gamecalc.dice.formula import read
from gamecalc.errors import GamecalcError, InputError, quoted

_CONSTANTS = "bonus = {} in -10..30; armor = {} in 0..40; attacks = {} in 1..10\n"
_ATTACK = (
    "repeat(attacks, (r = d20; if r == 20 or r > 1 and r + bonus >= armor then max(0, {}) else 0))"
)
_WRITTEN = re.compile(
    re.escape(_CONSTANTS).replace(re.escape("{}"), "-?[0-9]+")
    + re.escape(_ATTACK).replace(re.escape("{}"), "(?P<damage>.*)")
)
_NAMES = ("r", "bonus", "armor", "attacks")


def d20_attack(bonus: int, armor: int, damage: str) -> str:
    return _CONSTANTS.format(bonus, armor, 1) + _ATTACK.format(damage)


def d20_damage(formula: str) -> str | None:
    """The damage dice in a formula that `d20_attack` could have written. None for any other.

    >>> d20_damage(d20_attack(-1, 12, "2d6 + 1"))
    '2d6 + 1'
    >>> d20_damage("d6"), d20_damage(d20_attack(-1, 12, "2d6, d8"))
    (None, None)
    """
    match = _WRITTEN.fullmatch(formula.strip())
    try:
        if match and _is_one_roll(match["damage"]) and read(formula, ()):
            return match["damage"]
    except GamecalcError:
        pass
    return None


@budget.limited()
def with_d20_damage(formula: str, damage: str) -> str:
    """The same d20 attack with other damage dice. A fault in them quotes only them."""
    changed = formula.replace(_ATTACK.format(d20_damage(formula)), _ATTACK.format(damage))
    if not (damage.strip() and _is_one_roll(damage) and d20_damage(changed)):
        given = quoted(damage) if damage.strip() else "empty"
        raise InputError(f"It must be one roll, such as 2d6 + 3, not {given}.")
    try:
        amounts = read(changed, ()).odds().joint.counts
    except InputError as error:
        raise InputError(error.message) from None  # without its place in the whole formula
    if any(amount.denominator != 1 for amount in amounts):
        raise InputError(f"It must be a whole number. To round down, write floor({damage}).")
    return changed


def _is_one_roll(damage: str) -> bool:
    alone = read(damage, _NAMES)
    return len(alone.shapes) == 1 and not (alone.shapes[0].labels or alone.constants)
