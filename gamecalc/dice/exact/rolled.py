"""A named pool in one roll: just the facts that the formula goes on to read from it."""

from functools import lru_cache
from typing import NamedTuple, cast

from gamecalc.dice.exact.facts import EVERY_DIE, Ends, Fact, Finding
from gamecalc.dice.values import Roll


class Layout:
    """Where each fact is among the findings of every roll of one pool."""

    def __init__(self, facts: tuple[Fact, ...]) -> None:
        self.facts = facts
        self.places = {fact: place for place, fact in enumerate(facts)}
        self.dice = next((at for fact, at in self.places.items() if isinstance(fact, Ends)), None)

    def rolled(self, findings: tuple[Finding, ...]) -> "Rolled":
        return Rolled(self, findings)


layout_of = lru_cache(maxsize=1_024)(Layout)
_LISTED = layout_of((EVERY_DIE,))


class Rolled(NamedTuple):
    layout: Layout
    findings: tuple[Finding, ...]

    @property
    def dice(self) -> Roll:
        """Those of its dice that are known."""
        place = self.layout.dice
        return () if place is None else cast("Roll", self.findings[place])

    def read(self, fact: Fact) -> Finding:
        place = None if self.layout is _LISTED else self.layout.places.get(fact)
        return fact.of(self.dice) if place is None else self.findings[place]


def in_full(dice: Roll) -> Rolled:
    return Rolled(_LISTED, (dice,))
