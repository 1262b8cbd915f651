"""The parts of a calculator's page. Each page puts them together in its own way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from gamecalc import budget
from gamecalc.calculator import Calculator
from gamecalc.dice.errors import FormulaError
from gamecalc.errors import GamecalcError
from gamecalc.report import Result
from gamecalc.scenario import links
from gamecalc.ui import layout, pins, router, text
from gamecalc.ui.cards import cards
from gamecalc.ui.panels import compare, heat_map, seek, sensitivity, sweep
from gamecalc.ui.panels.controls import Bench
from gamecalc.ui.state import Inputs
from gamecalc.ui.tables import show_table
from gamecalc.ui.widgets import bound, input_widget
from gamecalc.ui.work import in_turn, show_error


class CalculatorPage:
    result: Result
    pinned: list[tuple[str, Result]]

    def __init__(self, calculator: Calculator[...]) -> None:
        self.calculator = calculator
        self.inputs = Inputs(calculator)
        self._answer = ""
        if router.arriving() and (parameters := st.query_params.to_dict()):
            self.inputs.replace(*links.open_query(calculator, parameters))
        self._heading = layout.Heading(calculator.title, calculator.summary, calculator.address)
        self.panel, self._results = layout.columns()

    def presets(self, label: str = "Examples", *, by: str | None = None) -> str | None:
        """A picker, with Reset. It shows the preset that the inputs, or the input `by`, match."""
        calculator, current = self.calculator, self.inputs.current()

        def matches(preset: Mapping[str, Any]) -> bool:
            full = calculator.defaults | dict(preset)
            same = all(current[name] == full[name] for name in ([by] if by else full))
            return same and (bool(by) or calculator.validate(preset) == current)

        def choose() -> None:
            if name := st.session_state[key]:
                self.inputs.replace(calculator.presets[name])

        chosen = next(
            (name for name, preset in calculator.presets.items() if matches(preset)), None
        )
        key = bound(f"{calculator.name}:preset", chosen)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.selectbox(
                label,
                list(calculator.presets),
                index=None,
                placeholder=f"{label}…",
                key=key,
                on_change=choose,
                label_visibility="collapsed",
            )
            st.button(
                "Reset",
                type="tertiary",
                icon=":material/restart_alt:",
                on_click=self.inputs.replace,
                args=({},),
            )
        return chosen

    def widgets(self, *names: str, typed: bool = False) -> None:
        for name in names:
            input_widget(self.inputs, self.calculator.declared[name], typed=typed)

    def side_by_side(self, *names: str, typed: bool = False) -> None:
        with st.grid(2, min_column_width=125):
            self.widgets(*names, typed=typed)

    def constants(self, prefix: str = "", *, typed: bool = False) -> None:
        """A formula's named numbers."""
        with st.grid(3 if typed else 2, min_column_width=95 if typed else 125):
            for name, each in self.inputs.extras().items():
                if name.startswith(prefix):
                    input_widget(self.inputs, each, typed=typed)

    def named_constants(self, labels: Mapping[str, str]) -> None:
        """Some of a formula's named numbers, under other labels."""
        extras = self.inputs.extras()
        for name in filter(extras.__contains__, labels):
            input_widget(self.inputs, replace(extras[name], label=labels[name]), typed=True)

    @contextmanager
    def advanced(self) -> Iterator[bool]:
        """Folded away, so its label says how many are in use. Yields whether it is open."""
        folded = [each for each in self.calculator.declared.values() if each.advanced]
        changed = sum(self.inputs[each.name] != each.default for each in folded)
        label = f"Advanced ({changed} in use)" if changed else "Advanced"
        expander = st.expander(label, key=f"{self.calculator.name}:advanced", on_change="rerun")
        with expander:
            yield bool(expander.open)

    @contextmanager
    def results(self, recover: Callable[[GamecalcError], None] | None = None) -> Iterator[Result]:
        """The results column. A fault is shown in its place, and ends the page."""
        values = self.inputs.current()
        with self._results:
            with st.container():
                for warning in self.inputs.warnings:
                    st.warning(text.literal(warning), icon=":material/warning:")
            try:
                with in_turn():
                    with budget.limited():
                        self.result = self.calculator.run(values)
                        details = layout.figures_as_text(self.result)
                    self.pinned = self._pinned()
                    yield self.result
            except GamecalcError as error:
                at_fault = error.input if isinstance(error, FormulaError) else None
                show_error(error, self.calculator.declared[at_fault].label if at_fault else "")
                self._offer_readings(error)
                if recover:
                    recover(error)
                self._heading.offer(None, "", "", links.query(values))
                st.stop()
        self._heading.offer(self.result, self._answer, details, links.query(self.result.inputs))

    def _pinned(self) -> list[tuple[str, Result]]:
        try:
            return pins.results(self.calculator.name)
        except GamecalcError:
            return []  # the Compare tab shows the fault, and lets that pin be removed

    def _offer_readings(self, error: GamecalcError) -> None:
        if isinstance(error, FormulaError) and error.input:
            for meaning, formula in error.readings:
                rewritten = self.inputs[error.input].replace(error.span.formula, formula)
                self.rewrite_button(meaning, error.input, rewritten)

    def rewrite_button(self, label: str, name: str, formula: str) -> None:
        st.button(
            text.literal(label),
            key=f"rewrite:{label}:{formula}",
            on_click=self.inputs.update,
            args=({name: formula},),
        )

    def answer(self, sentence: str) -> None:
        self._answer = sentence
        layout.sentence(sentence)

    def cards(self, *names: str) -> None:
        cards(self.result, names, self.pinned[-1] if self.pinned else None)

    def notes(self, notes: Iterable[str] | None = None) -> None:
        text.notes(self.result.notes if notes is None else notes)

    def tables(self, *names: str) -> None:
        for column, name in zip(st.columns(len(names) or 1), names, strict=False):
            with column:
                show_table(self.result.table(name), f"{self.calculator.name}:{name}")

    def tabs(
        self,
        own: Mapping[str, layout.Panel],
        method: layout.Panel,
        *,
        metric: str | None = None,
        dials: Sequence[str] = (),
    ) -> None:
        """The page's own tabs, the what-if tools and the method.

        The tools start on `metric`, and on the `dials` that a designer would most likely turn.
        """
        bench = Bench(self.inputs, self.result, metric, dials)
        tools = {
            "Sweep": sweep.panel,
            "Heat map": heat_map.panel,
            "What matters": sensitivity.panel,
            "Goal seek": seek.panel,
            "Compare": compare.panel,
        }
        panels = {name: partial(panel, bench) for name, panel in tools.items()}
        layout.tabs(self.calculator.name, {**own, **panels, "How it works": method})
