"""A visitor's inputs for one calculator. They outlive the widgets that show them."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from gamecalc.calculator import Calculator, Input, Values
from gamecalc.errors import GamecalcError


@dataclass
class _Stored:
    values: dict[str, Any] = field(default_factory=dict)
    extras: dict[str, tuple[Any, str]] = field(default_factory=dict)
    """How each of a formula's constants was written when it was last seen."""
    warnings: list[str] = field(default_factory=list)


class Inputs:
    """Values are kept as they were entered, valid or not, so that nothing typed is lost."""

    def __init__(self, calculator: Calculator[...]) -> None:
        self.calculator = calculator
        self._stored: _Stored = st.session_state.setdefault(
            f"inputs:{calculator.name}", _Stored(dict(calculator.defaults))
        )

    def __getitem__(self, name: str) -> Any:
        return self._stored.values[name]

    @property
    def warnings(self) -> list[str]:
        """About the link that they came from. The first change clears them."""
        return self._stored.warnings

    def update(self, values: Values) -> None:
        self._stored.values.update(values)
        self._stored.warnings = []

    def replace(self, values: Values, warnings: list[str] | None = None) -> None:
        self._stored.values = self.calculator.defaults | dict(values)
        self._stored.extras = {}
        self._stored.warnings = warnings or []

    def extras(self) -> dict[str, Input]:
        """A formula's constants. One that was rewritten in the formula takes its new value."""
        stored, declared = self._stored, self.calculator.declared
        with suppress(GamecalcError):
            inputs = self.calculator.inputs(stored.values)
            extras = {name: each for name, each in inputs.items() if name not in declared}
            written = {name: (each.default, each.allowed) for name, each in extras.items()}
            stale = {name for name, old in stored.extras.items() if written.get(name) != old}
            stored.values = {
                name: each.default if name in stale else stored.values.get(name, each.default)
                for name, each in inputs.items()
            }
            stored.extras = written
            return extras
        return {}

    def current(self) -> dict[str, Any]:
        self.extras()
        return dict(self._stored.values)
