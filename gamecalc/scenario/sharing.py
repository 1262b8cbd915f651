"""The named numbers in a project's scenarios: who has them, and what they could be."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import mode
from typing import NamedTuple

from gamecalc.calculator import Integer
from gamecalc.errors import InputError, quoted
from gamecalc.scenario.model import Scenario
from gamecalc.scenario.project import Project, constants_of

_LONGEST_WHOLE_SLIDER = 100
_LEAST_REACH = 10


class Number(NamedTuple):
    name: str
    users: list[str]
    """The names of the scenarios that have it."""
    constants: list[Integer]

    @property
    def label(self) -> str:
        return label_of(self.name)

    @property
    def usual(self) -> int:
        """The value that most of its scenarios give it."""
        return int(mode(each.default for each in self.constants))

    def slider_ends(self, value: int) -> tuple[int, int]:
        """What every scenario allows. A long range is shown in part, and grows from either end."""
        low = min(max(each.low for each in self.constants), value)
        high = max(min(each.high for each in self.constants), value)
        if high - low <= _LONGEST_WHOLE_SLIDER:
            return low, high
        reach = max(abs(self.usual) // 2, _LEAST_REACH)
        below = reach * (max(self.usual - value, 0) // reach + 1)
        above = reach * (max(value - self.usual, 0) // reach + 1)
        start = self.usual - below
        if self.usual >= 0 and value > 0:
            start = max(start, 0)
        return max(start, low), min(self.usual + above, high)


def label_of(name: str) -> str:
    """
    >>> label_of("boss_health")
    'Boss health'
    """
    words = name.replace("_", " ").strip() or name
    return words[:1].upper() + words[1:]


def numbers_of(project: Project) -> dict[str, Number]:
    """Shared or not, with those that most scenarios have first."""
    users: dict[str, list[str]] = defaultdict(list)
    constants: dict[str, list[Integer]] = defaultdict(list)
    for scenario in project.scenarios:
        found = constants_of(scenario)
        for name in dict.fromkeys(constant.name for constant in found):
            users[name].append(scenario.name)
        for name, each in found:
            constants[name].append(each)
    order = sorted(users, key=lambda name: -len(users[name]))
    return {name: Number(name, users[name], constants[name]) for name in order}


def require_room(scenarios: Iterable[Scenario], name: str, value: int) -> None:
    """Refuse a shared value that is outside the range that some scenario gives the number."""
    for scenario in scenarios:
        for own, each in constants_of(scenario):
            if own == name and not each.low <= value <= each.high:
                raise InputError(
                    f"{quoted(scenario.name)} allows {label_of(name)} only from {each.low:,} to "
                    f"{each.high:,}. Widen that range in its formula first."
                )


class Use(NamedTuple):
    """A shared number, as one scenario has it."""

    name: str
    shared: int
    own: list[int]
    """Its different values here. A duel has one for each side."""

    @property
    def differs(self) -> bool:
        return self.own != [self.shared]


def uses(project: Project, scenario: Scenario) -> list[Use]:
    if not project.shared:
        return []
    own: dict[str, set[int]] = defaultdict(set)
    for name, each in constants_of(scenario):
        if name in project.shared:
            own[name].add(each.default)
    return [Use(name, project.shared[name], sorted(values)) for name, values in own.items()]
