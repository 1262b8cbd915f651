"""What goal seek is looking for."""

from typing import Literal, NamedTuple

from gamecalc.errors import InputError
from gamecalc.formatting import Kind
from gamecalc.whatif.view import Band

Relation = Literal["target", "at_least", "at_most", "between"]


class Goal(NamedTuple):
    relation: Relation
    value: float
    top: float = 0
    """For "between", the other end. All that is between is equally good."""

    @classmethod
    def one_of(cls, target: float | None, at_least: float | None, at_most: float | None) -> "Goal":
        given: dict[Relation, float | None] = {
            "target": target,
            "at_least": at_least,
            "at_most": at_most,
        }
        goals = [cls(relation, value) for relation, value in given.items() if value is not None]
        if len(goals) != 1:
            raise InputError("Give exactly one goal: a target, an at-least or an at-most.")
        return goals[0]

    @classmethod
    def within(cls, band: Band) -> "Goal":
        low, high = band.ends
        if band.low is None or band.high is None:
            return cls("at_most", high) if band.low is None else cls("at_least", low)
        return cls("target", low) if low == high else cls("between", low, high)

    def gap(self, value: float) -> float:
        """How far above the goal a value is, without the noise that would break a tie."""
        nearest = self.value
        if self.relation == "between":
            nearest = sorted([self.value, value, self.top])[1]
        scale = abs(self.value)
        return value - nearest if scale in (0, 1) else round((value - nearest) / scale, 12)

    def admits(self, value: float) -> bool:
        gap = self.gap(value)
        meets = {"target": True, "at_least": gap >= 0, "at_most": gap <= 0, "between": gap == 0}
        return meets[self.relation]

    def side(self, value: float) -> int:
        """-1 below the goal, 0 on it and 1 above it."""
        gap = self.gap(value)
        return (gap > 0) - (gap < 0)


def usual_goal(kind: Kind, now: float | None) -> Band:
    """A goal to start from: round, and not what the result already is.

    >>> usual_goal(Kind.CHANCE, 0.31), usual_goal(Kind.NUMBER, 4.1)
    (Band(low=0.5, high=0.5), Band(low=5.0, high=5.0))
    """
    now = now or 0
    if kind is Kind.CHANCE:
        level = 0.65 if abs(now - 0.5) < 0.05 else 0.5
    else:
        level = float(f"{now * 1.2:.{1 if abs(now) < 8 else 2}g}")
        level += 1 if abs(level - now) < 0.05 * max(abs(now), 1) else 0
    return Band(level, level)
