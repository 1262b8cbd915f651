"""Which input matters."""

import streamlit as st

from gamecalc.formatting import chance
from gamecalc.report import Column, Table
from gamecalc.ui import text
from gamecalc.ui.charts import figures, whatif
from gamecalc.ui.panels.controls import Bench, lead, toolbar
from gamecalc.ui.tables import show_table
from gamecalc.whatif.sensitivity import sensitivity

_MEANING = (
    "The shares are Sobol indices. Take every combination of these inputs as equally likely. An "
    "input's share alone is how much of the result's variance it explains by itself, and its share "
    "with others adds what it does only in combination with them."
)


def panel(bench: Bench) -> None:
    with toolbar():
        metric = bench.pick_metric()
        names = bench.pick_inputs("Inputs", "matters", bench.study.sweepable(advanced=False))
    if not names:
        st.info("Choose the inputs to weigh against each other.")
        return
    run = bench.run(sensitivity, metric.name, names)
    worded = bench.worded(run.table)
    lead(_sentence(worded, metric))
    figure = whatif.tornado(worded, metric, bench.result.metrics[metric.name])
    figures.draw(figure, f"{metric.label} at the lowest and highest value of each input")
    text.notes([_MEANING, *run.notes])
    show_table(run.table, bench.key("sensitivity"), shown=worded)


def _sentence(table: Table, metric: Column) -> str:
    top = max(table.records(), key=lambda row: row["total"] or 0)
    if top["total"] is None:
        return f"None of these inputs changes {metric.label.lower()}."
    return (
        f"{top['input']} matters most. It explains {chance(top['first_order'], 0)} of "
        "the variation "
        f"alone, and has a hand in {chance(top['total'], 0)} of it."
    )
