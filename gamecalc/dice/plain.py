"""A handful of ordinary dice, which is all that some calculators need, and so no formula."""

from typing import Literal, NamedTuple

from gamecalc.cache import cached
from gamecalc.dice.distribution import Distribution
from gamecalc.dice.exact import fair, sums
from gamecalc.dice.exact.costs import table_bytes

Mode = Literal["normal", "advantage", "disadvantage"]


def die_notation(sides: int) -> str:
    return "d(66)" if sides == 66 else f"d{sides}"  # a bare d66 is two d6 to most gamers


class PlainDice(NamedTuple):
    """With advantage or disadvantage one extra die is rolled, and the worst or best dropped."""

    dice: int
    sides: int
    mode: Mode = "normal"

    @property
    def rolled(self) -> int:
        return self.dice + (self.mode != "normal")

    @property
    def combinations(self) -> int:
        return int(self.sides**self.rolled)

    def notation(self) -> str:
        """
        >>> PlainDice(2, 6).notation(), PlainDice(1, 20, "advantage").notation()
        ('2d6', '2d20kh1')
        """
        keep = {"normal": "", "advantage": f"kh{self.dice}", "disadvantage": f"kl{self.dice}"}
        return f"{self.rolled}{die_notation(self.sides)}{keep[self.mode]}"

    def totals(self) -> Distribution:
        return _totals(self)

    def ways_at_least(self, total: int) -> int:
        if self.mode == "normal":
            return self.combinations - sums.fair_at_most(self.dice, self.sides, total - 1)
        return int(self.totals().at_least(total) * self.combinations)


@cached(lambda roll: table_bytes(2 * len(roll.counts), roll.total.bit_length()))
def _totals(plain: PlainDice) -> Distribution:
    if plain.mode == "normal":
        ways = sums.fair_sum(plain.dice, plain.sides)
    else:
        ways = fair.keep_highest(plain.rolled, plain.sides, plain.dice)
    return Distribution(
        dict(enumerate(ways[::-1] if plain.mode == "disadvantage" else ways, plain.dice))
    )
