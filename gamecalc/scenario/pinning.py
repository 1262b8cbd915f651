"""Pins: making them, telling them apart, and taking them from a file."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from gamecalc.calculator import Calculator, Integer, Values
from gamecalc.scenario.inputs import settled
from gamecalc.scenario.model import MAX_PINS, NOW, Pin, Scenario
from gamecalc.scenario.project import Project


class Merged(NamedTuple):
    scenario: Scenario
    left_out: int
    """How many found no room among the pins."""


def next_name(scenario: Scenario) -> str:
    taken = {pin.name for pin in scenario.pins}
    return next(name for number in count(1) if (name := f"Version {number}") not in taken)


def with_current_pinned(scenario: Scenario, name: str = "") -> Scenario:
    if len(scenario.pins) >= MAX_PINS:
        return scenario
    return scenario.with_pin(Pin(name=name.strip() or next_name(scenario), inputs=scenario.inputs))


def with_inputs_of(scenario: Scenario, pin: Pin) -> Scenario:
    return scenario.but(inputs=settled(scenario.declaration, pin.inputs), drafts={})


def by_calculator(project: Project) -> dict[str, list[Scenario]]:
    groups: dict[str, list[Scenario]] = {}
    for scenario in map(project.resolved, project.scenarios):
        groups.setdefault(scenario.calculator.replace("_", "-"), []).append(scenario)
    return groups


def merged(own: Scenario, loaded: Sequence[Scenario], *, with_current: bool) -> Merged:
    """A page's scenario with a file's as pins beside its own, of which none is replaced.

    `with_current` takes the first as the page's inputs and view, as it was when it was saved.
    """
    calculator = own.declaration
    new: list[Pin] = []
    if with_current:
        first, *loaded = loaded
        new += first.pins
        own = first.but(
            calculator=calculator.name,
            name="" if first.name == NOW else first.name,
            inputs=settled(calculator, first.inputs),
            view=first.view.but(tab=own.view.tab, mode=None),
            pins=own.pins,
        )
    new += [Pin(name=each.name, inputs=each.inputs, expect=each.expect) for each in loaded]
    left_out = 0
    for pin in new:
        pinned = own.with_pin(pin)
        if len(pinned.pins) > MAX_PINS:
            left_out += 1
        else:
            own = pinned
    return Merged(own, left_out)


def differences(calculator: Calculator[...], versions: Sequence[Values]) -> dict[str, list[Any]]:
    """Each input whose values differ. A text is left out if only its numbers do, as they are in."""
    every = {name: each for values in versions for name, each in calculator.inputs(values).items()}
    found = {name: [values.get(name) for values in versions] for name in every}
    found = {name: values for name, values in found.items() if len(set(values)) > 1}
    numbers = {
        name: versions[0][name]
        for name in found
        if isinstance(each := every[name], Integer) and each.written and name in versions[0]
    }
    aligned = [settled(calculator, {**values, **numbers}) for values in versions]
    return {
        name: values
        for name, values in found.items()
        if name not in calculator.declared or len({each[name] for each in aligned}) > 1
    }
