"""Integer counts over one denominator, and the ways to combine them."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from gamecalc.budget import paced, spend

_BYTES_PER_OUTCOME = 200


@dataclass(slots=True, eq=False)
class Weights:
    """`counts` adds up to `total`, unless the rolls that were cut short have been left out."""

    counts: dict[Any, int]
    total: int

    @classmethod
    def certain(cls, outcome: Hashable) -> "Weights":
        return cls({outcome: 1}, 1)

    @property
    def bits(self) -> int:
        return self.total.bit_length()

    @property
    def bytes(self) -> int:
        return table_bytes(len(self.counts), self.bits)

    def map(self, change: Callable[[Any], Hashable], *, costly: bool = False) -> "Weights":
        spend(3 * len(self.counts))
        counts: dict[Any, int] = {}
        for outcome, count in paced(self.counts.items(), costly * len(self.counts)):
            changed = change(outcome)
            counts[changed] = counts[changed] + count if changed in counts else count
        return Weights(counts, self.total)

    def combine(self, other: "Weights", operation: Callable[[Any, Any], Hashable]) -> "Weights":
        """Every pair of outcomes of two independent rolls."""
        spend(2 * len(self.counts) * len(other.counts) * product_steps(self.bits, other.bits))
        counts: dict[Any, int] = {}
        for left, left_count in paced(self.counts.items(), len(self.counts)):
            for right, right_count in other.counts.items():
                outcome = operation(left, right)
                counts[outcome] = counts.get(outcome, 0) + left_count * right_count
            spend(0, table_bytes(len(counts), self.bits + other.bits))
        return Weights(counts, self.total * other.total)

    def then(self, follow: Callable[[Any], "Weights"]) -> "Weights":
        """Roll this, then whatever its outcome calls for."""
        if self.total == 1 and self.counts:
            return follow(next(iter(self.counts)))
        counts: dict[Any, int] = {}
        common = 1
        for outcome, count in paced(self.counts.items(), len(self.counts)):
            branch = follow(outcome)
            if common % branch.total:
                growth = branch.total // math.gcd(common, branch.total)
                spend(len(counts) * product_steps(common.bit_length(), growth.bit_length()))
                counts = {result: n * growth for result, n in counts.items()}
                common *= growth
            scale = count * (common // branch.total)
            spend(
                len(branch.counts) * product_steps(branch.bits, scale.bit_length()),
                table_bytes(len(counts) + len(branch.counts), self.bits + common.bit_length()),
            )
            for result, n in branch.counts.items():
                counts[result] = counts.get(result, 0) + n * scale
        return Weights(counts, self.total * common)


def product_steps(bits: float, other_bits: float) -> float:
    """About what it costs to multiply two integers of these sizes and add up the product."""
    small, large = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    return float(1 + large / 2_000 + large * min(small, 22 * small**0.6) / 60_000)


def table_bytes(outcomes: float, bits: float) -> int:
    return int(min(outcomes, 10**18) * (_BYTES_PER_OUTCOME + bits / 7))
