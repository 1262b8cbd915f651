"""The scenarios that a visitor has pinned, across all calculators."""

from collections.abc import Iterable

import streamlit as st

from gamecalc.report import Result
from gamecalc.scenario.files import Scenario

MOST_COMPARED = 6


def everything() -> list[Scenario]:
    pinned: list[Scenario] = st.session_state.setdefault("pins", [])
    return pinned


def of(calculator: str) -> list[Scenario]:
    return [scenario for scenario in everything() if scenario.calculator == calculator]


def add(scenarios: Iterable[Scenario]) -> None:
    """Each replaces an earlier pin of the same name and calculator."""
    new = list(scenarios)
    names = {(scenario.calculator, scenario.name) for scenario in new}
    everything()[:] = [
        *(old for old in everything() if (old.calculator, old.name) not in names),
        *new,
    ]


def remove(scenario: Scenario) -> None:
    everything()[:] = [other for other in everything() if other is not scenario]


def results(calculator: str) -> list[tuple[str, Result]]:
    """A file may bring more than can be compared, and then these are its last."""
    return [(scenario.name, scenario.run()) for scenario in of(calculator)[-MOST_COMPARED:]]
