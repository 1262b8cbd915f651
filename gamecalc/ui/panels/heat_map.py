"""Two inputs at once: a heat map or a family of curves, and the same grid for a rulebook."""

import streamlit as st

from gamecalc import export
from gamecalc.formatting import Kind, show
from gamecalc.report import Column, Table
from gamecalc.ui import text
from gamecalc.ui.charts import figures, whatif
from gamecalc.ui.panels.controls import Bench, toolbar
from gamecalc.ui.tables import show_table
from gamecalc.ui.widgets import view_picker
from gamecalc.whatif.plane import Plane
from gamecalc.whatif.sweep import sweep

_MOST_COLUMNS_SHOWN = 200


def panel(bench: Bench) -> None:
    dials = {name: bench.label(name) for name in bench.dials()}
    if len(dials) < 2:
        st.info("A heat map needs two inputs that can be varied.")
        return
    if bench.calculator.extra_inputs and len(bench.study.sweepable(advanced=False)) < 2:
        st.info("To tabulate a formula by its own numbers, first turn them into sliders, above.")
    with toolbar():
        across = bench.pick("Across", "across", dials, list(dials)[1])
        columns = bench.pick_range("plane", across)
    others = {name: label for name, label in dials.items() if name != across}
    with toolbar():
        down = bench.pick("Down", "down", others, next(iter(others)))
        rows = bench.pick_range("plane", down, [across])
    with toolbar():
        metric = bench.pick_metric()
        band = _pick_band(bench, metric)
        view = view_picker(bench.key("plane:view"), {"map": "Heat map", "curves": "Curves"})

    run = bench.run(sweep, {down: rows, across: columns}, [metric.name])
    plane = Plane.of(run.table, bench.study.inputs)
    now = bench.values[across], bench.values[down]
    if view == "map":
        figure = whatif.heat_map(plane, now, band)
    else:
        figure = whatif.curves(plane, (now[0], bench.result.metrics[metric.name]), band)
    figures.draw(figure, f"{metric.label} by {dials[across]} and {dials[down]}")
    text.notes(["The ring marks the current inputs, and the outline is the band.", *run.notes])

    table = plane.as_table()
    narrow = Table(
        table.title,
        table.columns[:_MOST_COLUMNS_SHOWN],
        [r[:_MOST_COLUMNS_SHOWN] for r in table.rows],
    )
    show_table(
        table,
        bench.key("grid"),
        shown=narrow,
        workbook=bench.study.result("grid", table, run.notes),
    )
    paste = st.expander(
        "Copy for a rulebook or a spreadsheet", key=bench.key("copy"), on_change="rerun"
    )
    if paste.open:
        words = [[row[0], *(show(value, metric.kind) for value in row[1:])] for row in table.rows]
        paste.code(export.to_csv(Table("", table.columns, words), "\t"), language=None, height=260)


def _pick_band(bench: Bench, metric: Column) -> tuple[float, float] | None:
    """Either end may be left open."""
    is_chance = metric.kind is Kind.CHANCE
    low, high = (
        st.number_input(
            f"Band {end}" + (" %" if is_chance else ""),
            value=usual if is_chance else None,
            step=1.0,
            format="%g",
            key=bench.key(f"band:{end}:{'chance' if is_chance else metric.name}"),
            width=100,
            persist_state="session",
        )
        for end, usual in (("from", 55.0), ("to", 70.0))
    )
    if low is None and high is None:
        return None
    scale = 100 if is_chance else 1
    ends = (
        float("-inf") if low is None else low / scale,
        float("inf") if high is None else high / scale,
    )
    return min(ends), max(ends)
