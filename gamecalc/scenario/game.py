"""A game as a designer edits it: a project whose scenarios can be told apart while they change.

Every edit gives a new game. One that names a scenario which is already gone changes nothing, so a
double click, or a click in a tab that is out of date, is harmless.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from gamecalc.errors import InputError, LimitError, quoted
from gamecalc.scenario.model import Scenario, Targets, unused_name
from gamecalc.scenario.project import MAX_SCENARIOS, Project
from gamecalc.scenario.storage import Saved
from gamecalc.whatif.view import Band


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    shared: Mapping[str, int] = field(default_factory=dict)
    saved: Mapping[str, Saved] = field(default_factory=dict)

    @classmethod
    def of(cls, project: Project, id: str) -> "Game":
        """Scenarios of one name are numbered."""
        saved: dict[str, Saved] = {}
        names: list[str] = []
        for position, scenario in enumerate(project.scenarios):
            names.append(unused_name(scenario.name, names))
            saved[str(position)] = Saved(position=position, scenario=scenario.but(name=names[-1]))
        return cls(id, project.title, project.shared, saved)

    @property
    def scenarios(self) -> dict[str, Scenario]:
        """By their ids, in order. Of two in one position, as a copy is, the names decide."""
        order = sorted(self.saved.items(), key=lambda it: (it[1].position, it[1].scenario.name))
        return {id: saved.scenario for id, saved in order}

    @property
    def project(self) -> Project:
        scenarios = tuple(self.scenarios.values())
        return Project(title=self.title, shared=dict(self.shared), scenarios=scenarios)

    def named(self, name: str) -> str | None:
        """The id of the scenario that has this name."""
        wanted = name.strip().casefold()
        return next((id for id, s in self.scenarios.items() if s.name.casefold() == wanted), None)

    def free_name(self, wanted: str) -> str:
        return unused_name(wanted.strip(), [saved.scenario.name for saved in self.saved.values()])

    def added(self, scenario: Scenario, position: int | None = None) -> Self:
        """Under a name of its own, and last unless it is given a position."""
        if len(self.saved) >= MAX_SCENARIOS:
            raise LimitError(f"A game holds {MAX_SCENARIOS:,} mechanics. Remove one first.")
        if position is None:
            position = max((saved.position for saved in self.saved.values()), default=-1) + 1
        new = Saved(position=position, scenario=scenario.but(name=self.free_name(scenario.name)))
        return replace(self, saved={**self.saved, new_id(): new})

    def updated(self, id: str, scenario: Scenario) -> Self:
        if id not in self.saved:
            return self
        return replace(self, saved={**self.saved, id: self.saved[id].but(scenario=scenario)})

    def edited(self, id: str, **changes: object) -> Self:
        if id not in self.saved:
            return self
        return self.updated(id, self.saved[id].scenario.but(**changes))

    def retargeted(self, id: str, changed: Callable[[Targets], Mapping[str, Band]]) -> Self:
        if id not in self.saved:
            return self
        return self.edited(id, expect=dict(changed(self.saved[id].scenario.expect)))

    def renamed(self, id: str, name: str) -> Self:
        if not name.strip():
            raise InputError("A mechanic needs a name.")
        if self.named(name) not in (None, id):
            raise InputError(f"This game already has {quoted(name.strip())}. Pick another name.")
        return self.edited(id, name=name.strip())

    def copied(self, id: str) -> Self:
        if id not in self.saved:
            return self
        return self.added(self.saved[id].scenario, self.saved[id].position)

    def moved(self, id: str, places: int) -> Self:
        """Down the list, or up for a negative number."""
        if id not in self.saved:
            return self
        order = list(self.scenarios)
        place = max(order.index(id) + places, 0)
        order.remove(id)
        order.insert(place, id)
        if order == list(self.scenarios):
            return self
        saved = {each: self.saved[each].but(position=n) for n, each in enumerate(order)}
        return replace(self, saved=saved)

    def without(self, id: str) -> Self:
        return replace(self, saved={key: each for key, each in self.saved.items() if key != id})

    def sharing(self, numbers: Mapping[str, int]) -> Self:
        return replace(self, shared={**self.shared, **numbers})

    def unsharing(self, name: str) -> Self:
        """Each scenario keeps the shared value as its own, so no answer changes."""
        if name not in self.shared:
            return self
        only = Project(shared={name: self.shared[name]})
        return replace(
            self,
            shared={key: value for key, value in self.shared.items() if key != name},
            saved={id: s.but(scenario=only.resolved(s.scenario)) for id, s in self.saved.items()},
        )
