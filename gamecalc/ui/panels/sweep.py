"""A metric against each input in turn, or a closer look at one."""

import streamlit as st

from gamecalc.errors import InputError
from gamecalc.report import Column
from gamecalc.ui import pins, text
from gamecalc.ui.charts import figures, whatif
from gamecalc.ui.panels.controls import Bench, Run, toolbar
from gamecalc.ui.tables import show_table
from gamecalc.whatif.sweep import sweep

_EVERY = ""


def panel(bench: Bench) -> None:
    choices = {_EVERY: "Every input"} | {name: bench.label(name) for name in bench.dials()}
    with toolbar():
        metric = bench.pick_metric()
        name = bench.pick("Against", "sweep", choices, _EVERY)
        if name == _EVERY:
            advanced = st.toggle(
                "Advanced inputs too", key=bench.key("sweep:advanced"), persist_state="session"
            )
        else:
            values = bench.pick_range("sweep", name)
    run = _every(bench, metric, advanced) if name == _EVERY else _one(bench, metric, name, values)
    text.notes(
        [
            "Each curve holds the other inputs where they are. The ring is the current value.",
            *run.notes,
        ]
    )
    show_table(run.table, bench.key("sweep"), shown=bench.worded(run.table))


def _every(bench: Bench, metric: Column, advanced: bool) -> Run:
    run = bench.run(sweep, None, [metric.name], advanced=advanced)
    curves: dict[str, whatif.Curve] = {}
    for name, value, outcome in run.table.rows:
        curves.setdefault(name, whatif.Curve(bench.label(name), [], [])).add(value, outcome)
    panels = [(bench.study.inputs[name], curve) for name, curve in curves.items()]
    figure = whatif.each_input(panels, metric, bench.values, bench.result.metrics[metric.name])
    figures.draw(figure, f"{metric.label} against each input")
    return run


def _one(bench: Bench, metric: Column, name: str, values: range | None) -> Run:
    run = bench.run(sweep, {name: values}, [metric.name])
    swept = run.table[name]
    curves = [whatif.Curve("Now", swept, run.table[metric.name])]
    for pin, result in pins.results(bench.calculator.name):
        try:
            table = sweep(bench.calculator, result.inputs, {name: swept}, [metric.name]).table(
                "sweep"
            )
        except InputError:
            continue  # a pin with another formula may have neither this input nor this metric
        curves.append(whatif.Curve(pin, swept, table[metric.name]))
    now = bench.values[name], bench.result.metrics[metric.name]
    figure = whatif.family(bench.study.inputs[name], curves, metric, now)
    figures.draw(figure, f"{metric.label} against {bench.label(name)}")
    return run
