"""Two pools set against each other, one face at a time from the highest down."""

from collections.abc import Callable
from typing import assert_never

from gamecalc.dice.notation.tree import Opposition
from gamecalc.dice.values import Face, Roll, highest_first

Meeting = Callable[[int, int, int], tuple[int, int]]
"""From (what higher faces carried over, our dice, their dice) to (the dice it gives, the carry)."""


def _cancel(carry: int, ours: int, theirs: int) -> tuple[int, int]:
    return max(ours - theirs, 0), 0


def _block(blockers: int, ours: int, theirs: int) -> tuple[int, int]:
    """Blockers that found nothing to remove are carried down."""
    spare = blockers + theirs - ours
    return (0, spare) if spare > 0 else (-spare, 0)


def _beats(lead: int, ours: int, theirs: int) -> tuple[int, int]:
    """The lead is how many more of ours than of theirs were higher: those await a partner."""
    return min(lead, theirs) if lead > 0 else 0, lead + ours - theirs


def meeting(rule: Opposition) -> Meeting:
    match rule:
        case "cancel":
            return _cancel
        case "block":
            return _block
        case "beats":
            return _beats
        case _:
            assert_never(rule)


def opposed(meet: Meeting, ours: Roll, theirs: Roll) -> Roll:
    """The same for two rolls that are known."""
    dice: list[Face] = []
    carry = 0
    for face in highest_first({*ours, *theirs}):
        count, carry = meet(carry, ours.count(face), theirs.count(face))
        dice += [face] * count
    return tuple(dice)
