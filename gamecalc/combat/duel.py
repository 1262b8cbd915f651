"""Two fighters wearing each other down.

Time is counted in hits, since rounds that miss change nothing. How many hits a side needs does
not depend on the other side, and neither depends on who lands their hits sooner. So every answer
is a sum over (hits by A, hits by B), however slow the fight.
"""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from gamecalc.budget import spend
from gamecalc.combat.course import LONGEST, SETTLED, Course
from gamecalc.combat.grids import TINY, Grid, fill, grown, shares
from gamecalc.dice.distribution import Distribution
from gamecalc.probability import ratio

MAX_HEALTH = 1_000
Order = Literal["a-first", "b-first", "random", "simultaneous"]

_NEGLIGIBLE = 1e-18
_WINS_A_SHARED_ROUND = {
    "a-first": (1, 0),
    "b-first": (0, 1),
    "random": (0.5, 0.5),
    "simultaneous": (0, 0),
}


@dataclass(frozen=True)
class Damage:
    hit: float
    miss: float
    amounts: tuple[tuple[int, float], ...]
    """Each amount that a hit can do, lowest first, with its chance among hits."""

    @classmethod
    def of(cls, roll: Distribution) -> "Damage":
        ways: dict[int, int] = {}
        for amount, count in roll.counts.items():
            if amount > 0:
                capped = min(int(amount), MAX_HEALTH)
                ways[capped] = ways.get(capped, 0) + count
        hits = sum(ways.values())
        amounts = tuple((amount, ratio(count, hits)) for amount, count in ways.items())
        hit = ratio(hits, roll.total)
        return cls(hit and max(hit, TINY), ratio(roll.total - hits, roll.total), amounts)

    def totals(self, health: int) -> Grid:
        """The chance that so many hits (rows) add up to each total below `health` (columns)."""
        one_hit = np.zeros(min(self.amounts[-1][0], health) + 1 if self.amounts else 1)
        for amount, chance in self.amounts:
            if amount < health:
                one_hit[amount] = chance
        rows = [np.eye(1, health)[0]]
        while rows[-1].sum() > _NEGLIGIBLE:
            spend(60 + health * len(one_hit) / 300)
            row = np.convolve(rows[-1], one_hit)[:health]
            rows.append(np.where(row > TINY, row, 0))
        return np.array(rows)

    def rounds_to_kill(self, health: int) -> tuple[float, float]:
        """The fewest and the most."""
        if not self.amounts:
            return math.inf, math.inf
        most = math.inf if self.miss else math.ceil(health / self.amounts[0][0])
        return math.ceil(health / self.amounts[-1][0]), most


class _Attack:
    """One side's damage against the other's health, indexed by the hits landed so far."""

    def __init__(self, damage: Damage, health: int) -> None:
        self.damage = damage
        totals = grown(damage, (health,), MAX_HEALTH, damage.totals)[:, :health]
        spend(totals.size / 100)
        alive = totals.sum(axis=1)
        hits = int((alive > _NEGLIGIBLE).sum())
        self.totals = totals[: hits + 1]
        self.alive, self.alive_after_hit = alive[:hits], alive[1 : hits + 1]
        self.next_hit_kills = (self.alive - self.alive_after_hit).clip(0)
        self.fewest_rounds, self.most_rounds = damage.rounds_to_kill(health)
        self.alive_after_round = damage.miss * self.alive + damage.hit * self.alive_after_hit

    def health_left(self, weights: Grid, *, after_round: bool) -> Grid:
        """The target's health, from 0 up, given a weight for each number of earlier hits."""
        taken = weights @ self.totals[:-1]
        if after_round:
            taken = self.damage.miss * taken + self.damage.hit * (weights @ self.totals[1:])
        return np.append(0, taken[::-1])


class Duel:
    def __init__(self, a: Damage, b: Damage, a_health: int, b_health: int, order: Order) -> None:
        self._a, self._b = _Attack(a, b_health), _Attack(b, a_health)
        self._a_share, self._b_share = _WINS_A_SHARED_ROUND[order]
        self.is_stalemate = not (a.amounts or b.amounts)

    @cached_property
    def _visits(self) -> Grid:
        """The rounds expected to start at each number of hits by A and B, if nobody could die."""
        a, b = self._a.damage, self._b.damage
        size = len(self._a.alive), len(self._b.alive)
        build = partial(_rounds_spent, a, b)
        visits = grown((_rounds_spent, a.hit, a.miss, b.hit, b.miss), size, MAX_HEALTH, build)
        spend(100 + size[0] * size[1] / 50)
        return visits[: size[0], : size[1]]

    @cached_property
    def _killing_rounds(self) -> tuple[Grid, Grid]:
        """The chance that a side's killing round starts at each number of the other's hits."""
        a, b = self._a, self._b
        return (
            a.damage.hit * (a.next_hit_kills @ self._visits),
            b.damage.hit * (self._visits @ b.next_hit_kills),
        )

    @cached_property
    def chances(self) -> list[float]:
        """That A wins, that B wins, and that both fall."""
        if self.is_stalemate:
            return [0.0, 0.0, 0.0]
        a, b = self._a, self._b
        by_a, by_b = self._killing_rounds

        def settled(chance: Grid, possible: bool) -> float:
            return max(float(chance), TINY) if possible else 0

        a_sooner = settled(by_a @ b.alive_after_round, a.fewest_rounds < b.most_rounds)
        b_sooner = settled(by_b @ a.alive_after_round, b.fewest_rounds < a.most_rounds)
        latest_start = max(a.fewest_rounds, b.fewest_rounds)
        together = settled(
            b.damage.hit * (by_a @ b.next_hit_kills),
            latest_start <= min(a.most_rounds, b.most_rounds) and latest_start < math.inf,
        )
        return shares(
            [
                a_sooner + self._a_share * together,
                b_sooner + self._b_share * together,
                (1 - self._a_share - self._b_share) * together,
            ]
        )

    @property
    def rounds(self) -> float | None:
        return None if self.is_stalemate else float(self._a.alive @ self._visits @ self._b.alive)

    def course(self) -> Course:
        """A winner's health. Whoever acts first in the last round takes no damage in it."""
        if self.is_stalemate:
            return Course(np.zeros(1), np.zeros(1), np.zeros(1))
        sides = zip(
            (self._b, self._a), self._killing_rounds, (self._a_share, self._b_share), strict=True
        )
        a_left, b_left = (
            first * attack.health_left(weights, after_round=False)
            + (1 - first) * attack.health_left(weights, after_round=True)
            for attack, weights, first in sides
        )
        return Course(a_left, b_left, self._lengths())

    def _lengths(self) -> Grid:
        attacks = (self._a, self._b)
        hits = [np.eye(1, len(attack.alive))[0] for attack in attacks]
        ends_in, goes_on = [0.0], 1.0
        while goes_on > SETTLED and len(ends_in) <= 5 * LONGEST:
            spend(150)
            alive = [h @ attack.alive for h, attack in zip(hits, attacks, strict=True)]
            dies = [
                k.damage.hit * (h @ k.next_hit_kills) for h, k in zip(hits, attacks, strict=True)
            ]
            ends_in.append(dies[0] * alive[1] + dies[1] * (alive[0] - dies[0]))
            goes_on = (alive[0] - dies[0]) * (alive[1] - dies[1])
            hits = [
                np.convolve(np.where(h > TINY, h, 0), [k.damage.miss, k.damage.hit])[:-1]
                for h, k in zip(hits, attacks, strict=True)
            ]
        return np.array(ends_in)


def _rounds_spent(a: Damage, b: Damage, rows: int, columns: int) -> Grid:
    steps = [(1, 0, a.hit * b.miss), (0, 1, a.miss * b.hit), (1, 1, a.hit * b.hit)]
    moves = sum(chance for _, _, chance in steps)
    steps = [(up, across, chance / moves) for up, across, chance in steps]
    reached = np.zeros((rows, columns))
    reached[:, 0] = steps[0][2] ** np.arange(rows)
    reached[0, :] = steps[1][2] ** np.arange(columns)
    fill(reached, (1, 1), steps)
    return reached / moves
