"""One side of a fight: its models, and the damage that they deal."""

import math
from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from gamecalc.budget import spend
from gamecalc.cache import cached
from gamecalc.combat.grids import TINY, Grid, grown, keep_possible
from gamecalc.dice.distribution import Distribution
from gamecalc.probability import ratio

MAX_HEALTH = 1_000
"""Of one model, and of a whole squad."""
MAX_MODELS = 200
MAX_ATTACKS = 200
NEGLIGIBLE = 1e-18

Order = Literal["a-first", "b-first", "random", "simultaneous"]
Attacks = tuple[tuple[int, float], ...]
"""Each number of attacks that a model can make in a round, lowest first, with its chance."""
ONE_ATTACK: Attacks = ((1, 1.0),)


class Damage(NamedTuple):
    hit: float
    miss: float
    packed: bytes
    """`one_hit`, in a form that is small and quick to look up in the cache."""

    @classmethod
    def of(cls, roll: Distribution) -> "Damage":
        ways: Counter[int] = Counter()
        for amount, count in roll.counts.items():
            if amount > 0:
                ways[min(int(amount), MAX_HEALTH)] += count
        hits = ways.total()
        one_hit = np.zeros(max(ways, default=0) + 1)
        for amount, count in ways.items():
            one_hit[amount] = max(ratio(count, hits), TINY)
        hit = ratio(hits, roll.total)
        return cls(hit and max(hit, TINY), ratio(roll.total - hits, roll.total), one_hit.tobytes())

    @property
    def size(self) -> int:
        """In bytes."""
        return 200 + len(self.packed)

    @property
    def one_hit(self) -> Grid:
        """The chance that a hit does each amount, from 0 up to the most that it can."""
        return np.frombuffer(self.packed)

    @property
    def one_attack(self) -> Grid:
        """The chance that an attack does each amount, from 0 up."""
        chances = self.hit * self.one_hit
        chances[0] = self.miss
        return keep_possible(chances)

    def totals(self, health: int) -> Grid:
        """The chance that so many hits (rows) add up to each total below `health` (columns)."""
        one_hit = self.one_hit[:health]
        rows = [np.eye(1, health)[0]]
        while rows[-1].sum() > NEGLIGIBLE:
            spend(60 + health * len(one_hit) / 300)
            row = np.convolve(rows[-1], one_hit)[:health]
            rows.append(np.where(row > TINY, row, 0))
        return np.array(rows)

    def attacks_to_kill(self, health: int) -> float:
        """On average."""
        if not self.hit:
            return math.inf
        hits = grown(("hits to kill", self), (health,), MAX_HEALTH, self._hits_to_kill)
        return float(hits[health]) / self.hit

    def _hits_to_kill(self, most_health: int) -> Grid:
        """For each health: one hit, and then as many as the health that it leaves takes."""
        spend(20 * most_health)
        hits, one_hit = np.zeros(most_health + 1), self.one_hit
        for health in range(1, most_health + 1):
            chances = one_hit[: health + 1]
            hits[health] = 1 + chances @ hits[health::-1][: len(chances)]
        return hits

    def rounds_to_kill(self, health: int) -> tuple[float, float]:
        """The fewest and the most, at one attack a round."""
        if not self.hit:
            return math.inf, math.inf
        amounts = self.one_hit.nonzero()[0]
        most = math.inf if self.miss else math.ceil(health / amounts[0])
        return math.ceil(health / amounts[-1]), most


class Side(NamedTuple):
    """Identical models. Each attack on them goes to the wounded one, else to a fresh one."""

    health: int
    damage: Damage
    """Of one attack."""
    models: int = 1
    attacks: Attacks = ONE_ATTACK

    @property
    def total_health(self) -> int:
        return self.health * self.models

    @property
    def is_harmless(self) -> bool:
        return not (self.damage.hit and self.attacks[-1][0])

    @property
    def round_damage(self) -> Damage:
        """One model's attacks added up, which is all that matters to a lone target."""
        return self.damage if self.attacks == ONE_ATTACK else _added_up(self.damage, self.attacks)


@cached(lambda damage: 2 * damage.size)
def _added_up(damage: Damage, attacks: Attacks) -> Damage:
    one_attack, chance_of = damage.one_attack, dict(attacks)
    most = attacks[-1][0]
    spend(most * (80 + min(most * len(one_attack), MAX_HEALTH) * len(one_attack) / 300))
    total, so_far = np.zeros(MAX_HEALTH + 1), np.ones(1)
    for made in range(most + 1):
        total[: len(so_far)] += chance_of.get(made, 0) * so_far
        so_far = keep_possible(np.convolve(so_far, one_attack))
        if len(so_far) > len(total):
            so_far = np.append(so_far[:MAX_HEALTH], so_far[MAX_HEALTH:].sum())
    miss, total[0] = float(total[0]), 0
    hit = float(keep_possible(total).sum())
    if not hit:
        return Damage(0, 1, total[:1].tobytes())
    return Damage(hit, miss, (total[: total.nonzero()[0][-1] + 1] / hit).tobytes())
