"""Hits that fall on one model at a time, so that excess damage is lost."""

from gamecalc.budget import paced
from gamecalc.dice.exact import costs
from gamecalc.dice.exact.weights import Weights
from gamecalc.dice.values import Number


def after_hit(lost: Number, damage: Number, health: int) -> Number:
    """The health that a unit has lost in all. Damage below 0 is none."""
    return min(lost + max(damage, 0), (lost // health + 1) * health)


def kills(hits: Weights[int], damage: Weights[Number], health: int) -> Weights[int]:
    """The models removed. Each number of hits goes on from the one before."""
    damage = damage.map(lambda dealt: min(max(dealt, 0), health))
    most = max(hits.counts, default=0)
    spread = max(damage.counts, default=0) - min(damage.counts, default=0)
    costs.volley(most, int(most * spread / 2) + 1, len(damage.counts), most * damage.bits / 2)
    lost: Weights[Number] = Weights.certain(0)
    fallen: dict[int, Weights[int]] = {}
    held = 0
    for taken in paced(range(most + 1), most + 1):
        if taken:
            lost = _hit(lost, damage, health)
        if taken in hits.counts:
            fallen[taken] = lost.map(lambda total: total // health)
            held += len(fallen[taken].counts)
            costs.holding(held, lost.bits)
    return hits.then(fallen.__getitem__)


def _hit(lost: Weights[Number], damage: Weights[Number], health: int) -> Weights[Number]:
    costs.pairing(len(lost.counts) * len(damage.counts), lost.bits, damage.bits)
    counts: dict[Number, int] = {}
    for before, ways in lost.counts.items():
        dead = (before // health + 1) * health
        for dealt, more in damage.counts.items():
            after = before + dealt if before + dealt < dead else dead
            counts[after] = counts.get(after, 0) + ways * more
    return Weights(counts, lost.total * damage.total)
