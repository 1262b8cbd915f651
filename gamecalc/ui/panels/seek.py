"""Goal seek, with a button to apply each answer."""

import streamlit as st

from gamecalc.formatting import Kind, show
from gamecalc.report import Column
from gamecalc.ui.panels.controls import Bench, toolbar
from gamecalc.ui.tables import show_table
from gamecalc.ui.text import literal
from gamecalc.whatif.seek import MAX_INPUTS, Goal, Relation, seek

_RELATIONS: dict[Relation, str] = {
    "target": "Close to",
    "between": "Between",
    "at_least": "At least",
    "at_most": "At most",
}
_ROWS_WITH_BUTTONS = 8


def panel(bench: Bench) -> None:
    with toolbar():
        metric = bench.pick_metric()
        goal = _pick_goal(bench, metric)
        names = bench.pick_inputs("By changing", "seek", bench.dials()[:1], MAX_INPUTS)
    if not names:
        st.info(f"Choose up to {MAX_INPUTS} inputs to change.")
        return
    vary = {}
    with st.expander("Ranges to search"):
        for name in names:
            with toolbar():
                st.markdown(literal(bench.label(name)), width=160)
                vary[name] = bench.pick_range("seek", name, names)
    run = bench.run(seek, metric.name, vary, goal)
    with st.container():
        for note in run.notes:
            st.warning(literal(note), icon=":material/warning:")
    with st.container(gap="xsmall"):
        for rank, (*values, outcome) in enumerate(run.table.rows[:_ROWS_WITH_BUTTONS], 1):
            changes = dict(zip(names, values, strict=True))
            is_current = all(bench.values[name] == value for name, value in changes.items())
            words = [
                f"{bench.label(n)} {bench.study.inputs[n].shown(v)}" for n, v in changes.items()
            ]
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.button(
                    "In use" if is_current else "Apply",
                    key=bench.key(f"apply:{rank}"),
                    type="primary" if rank == 1 else "secondary",
                    disabled=is_current,
                    on_click=bench.inputs.update,
                    args=(changes,),
                    width=80,
                )
                st.markdown(
                    f"{literal(metric.label)} **{literal(show(outcome, metric.kind))}** "
                    f"with {literal(', '.join(words))}"
                )
    show_table(run.table, bench.key("seek"), shown=bench.worded(run.table))


def _pick_goal(bench: Bench, metric: Column) -> Goal:
    relation = st.selectbox(
        "Should be",
        list(_RELATIONS),
        format_func=_RELATIONS.__getitem__,
        key=bench.key("relation"),
        width=130,
        persist_state="session",
    )
    is_chance = metric.kind is Kind.CHANCE
    now = 65 if is_chance else round(bench.result.metrics[metric.name] or 0)
    margin = 5 if is_chance else max(1, abs(now) // 10)
    usual = {"From": now - margin, "To": now + margin} if relation == "between" else {"Goal": now}
    ends = [
        st.number_input(
            f"{label} %" if is_chance else label,
            min_value=0.0 if is_chance else None,
            max_value=100.0 if is_chance else None,
            value=float(value),
            step=1.0,
            format="%g",
            key=bench.key(f"goal:{metric.name}:{label}"),
            width=130,
            persist_state="session",
        )
        for label, value in usual.items()
    ]
    return Goal(relation, *(end / 100 if is_chance else end for end in ends))
