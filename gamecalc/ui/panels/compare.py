"""Pinned scenarios side by side, and scenario files."""

from collections.abc import Sequence

import streamlit as st

from gamecalc import catalog
from gamecalc.errors import GamecalcError
from gamecalc.formatting import Kind, listed, plural
from gamecalc.report import Column, Result, Table
from gamecalc.scenario import files
from gamecalc.scenario.files import Scenario
from gamecalc.ui import pins
from gamecalc.ui.panels.controls import Bench, toolbar
from gamecalc.ui.tables import show_table
from gamecalc.ui.text import literal, shortened
from gamecalc.ui.work import show_error


def panel(bench: Bench) -> None:
    pinned = pins.of(bench.calculator.name)
    _pin_form(bench, pinned)
    for place, scenario in enumerate(pinned):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":material/keep: {literal(shortened(scenario.name))}", width=260)
            st.button(
                "Load",
                key=bench.key(f"load:{place}"),
                on_click=bench.inputs.replace,
                args=(scenario.inputs,),
            )
            st.button(
                "Remove", key=bench.key(f"unpin:{place}"), on_click=pins.remove, args=(scenario,)
            )
    room_for_table = st.container()
    _file_form(bench)
    with room_for_table:
        if not pinned:
            st.caption(
                "Pin these inputs, then change them. The cards and the chart show the difference."
            )
            return
        results = pins.results(bench.calculator.name)
        for scenario, (_, result) in zip(pinned[-len(results) :], results, strict=True):
            for miss in scenario.misses(result):
                st.warning(
                    literal(f"{scenario.name}: {files.describe(miss, result)}"),
                    icon=":material/warning:",
                )
        exact, worded = _comparison(bench, [("Now", bench.result), *results])
        show_table(exact, bench.key("comparison"), shown=worded)
        if len(pinned) > len(results):
            st.caption(f"The last {len(results)} are compared. Remove some to see the others.")


def _pin_form(bench: Bench, pinned: Sequence[Scenario]) -> None:
    key = bench.key("pin:name")
    taken = {scenario.name for scenario in pinned}
    unused = next(name for n in range(1, len(taken) + 2) if (name := f"Version {n}") not in taken)

    def pin() -> None:
        name = st.session_state[key].strip() or unused
        expect = next((old.expect for old in pinned if old.name == name), {})
        pins.add([Scenario(name, bench.calculator.name, dict(bench.values), expect)])
        st.session_state[key] = ""

    full = len(pinned) >= pins.MOST_COMPARED
    with toolbar():
        st.text_input("Name", placeholder=unused, max_chars=60, key=key, width=260)
        st.button(
            "Pin these inputs", icon=":material/keep:", type="primary", on_click=pin, disabled=full
        )
        if full:
            st.caption(f"Up to {pins.MOST_COMPARED} can be pinned. Remove one to pin another.")


def _file_form(bench: Bench) -> None:
    key, outcome_key = bench.key("scenario file"), bench.key("loaded")

    def load() -> None:
        st.session_state[outcome_key] = None
        if upload := st.session_state[key]:
            try:
                pins.add(scenarios := files.load(upload.getvalue()))
            except GamecalcError as error:
                st.session_state[outcome_key] = error
            else:
                pages = listed(dict.fromkeys(catalog.find(s.calculator).title for s in scenarios))
                st.session_state[outcome_key] = (
                    f"Pinned {plural(len(scenarios), 'scenario')}, on {pages}."
                )

    st.markdown("**Scenario file**")
    st.caption(
        "Pins last until you reload, and are not in the link. Save them to keep or send them."
    )
    with toolbar():
        st.file_uploader(
            "Load a scenario file",
            key=key,
            on_change=load,
            label_visibility="collapsed",
            width=380,
            max_upload_size=2,
        )
        st.download_button(
            "Save all pinned scenarios",
            files.dump(pins.everything()),
            "scenarios.json",
            "application/json",
            icon=":material/download:",
            disabled=not pins.everything(),
            on_click="ignore",
        )
    outcome = st.session_state.get(outcome_key) if st.session_state[key] else None
    if isinstance(outcome, GamecalcError):
        show_error(outcome)
    elif outcome:
        st.success(outcome)


def _comparison(bench: Bench, results: Sequence[tuple[str, Result]]) -> tuple[Table, Table]:
    """Every metric, then the inputs that differ: as values for the download, and in words."""
    inputs = {n: each for _, r in results for n, each in bench.calculator.inputs(r.inputs).items()}
    metrics = {metric.name: metric.label for _, r in results for metric in r.answer.metrics}
    exact, worded = [], []
    for name, label in metrics.items():
        exact.append([label, *(r.metrics.get(name) for _, r in results)])
        worded.append([label, *(r.shown(name) if name in r.metrics else None for _, r in results)])
    for name, each in inputs.items():
        values = [r.inputs.get(name) for _, r in results]
        if len(set(values)) > 1:
            exact.append([each.label, *values])
            worded.append([each.label, *map(each.shown, values)])
    columns = [Column(name, name, Kind.TEXT) for name in ("Figure", *(name for name, _ in results))]
    return Table("Comparison", columns, exact), Table("Comparison", columns, worded)
