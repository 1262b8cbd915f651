"""What the what-if tabs share: their pickers, and the runs that they have already made."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import streamlit as st

from gamecalc import cache
from gamecalc.calculator import Integer
from gamecalc.errors import InputError
from gamecalc.report import Column, Result, Table
from gamecalc.ui.state import Inputs
from gamecalc.ui.text import literal
from gamecalc.whatif.study import Study

_BYTES_PER_CELL = 60


class Run(NamedTuple):
    table: Table
    notes: list[str]


def remembered(key: Hashable, compute: Callable[[], Result]) -> Run:
    """A what-if run's table, so that changing only how it is drawn does not run it again."""
    run: Run | None = cache.recall(key)
    if run is None:
        result = compute()
        run = Run(result.table(str(result.answer.main_table)), result.notes)
        cache.keep(
            key, run, 20_000 + _BYTES_PER_CELL * len(run.table.rows) * (len(run.table.columns) + 1)
        )
    return run


class Bench:
    """A calculator at the page's current inputs."""

    def __init__(
        self, inputs: Inputs, result: Result, metric: str | None, dials: Sequence[str]
    ) -> None:
        self.inputs, self.result = inputs, result
        self.calculator, self.values = inputs.calculator, result.inputs
        self._metric, self._dials = metric, dials

    @cached_property
    def study(self) -> Study:
        return Study(self.calculator, self.values)

    def key(self, name: str) -> str:
        return f"{self.calculator.name}:{name}"

    def label(self, name: str) -> str:
        return self.study.inputs[name].label

    def dials(self) -> list[str]:
        """Every input that can be varied, the likeliest first."""
        every = self.study.every_input(advanced=True)
        first = [name for name in self._dials if name in every]
        return list(dict.fromkeys([*first, *self.study.sweepable(advanced=False), *every]))

    def run(self, tool: Callable[..., Result], *arguments: Any, **options: Any) -> Run:
        key = (tool, self.calculator, tuple(self.values.items()), repr((arguments, options)))
        return remembered(key, lambda: tool(self.calculator, self.values, *arguments, **options))

    def pick(self, label: str, name: str, options: dict[str, str], default: str) -> str:
        """A choice that lasts across tabs, and starts afresh when the options change."""
        chosen = st.selectbox(
            label,
            list(options),
            list(options).index(default),
            format_func=options.__getitem__,
            key=self.key(f"{name}:{hash((*options, default))}"),
            width=240,
            persist_state="session",
        )
        return str(chosen)

    def pick_metric(self) -> Column:
        metrics = {m.name: m.label for m in self.result.answer.metrics if m.kind.is_numeric}
        default = self._metric if self._metric in metrics else next(iter(metrics))
        return self.result.answer.metric(
            self.pick("Result", "metric", metrics, str(default))
        ).column

    def pick_inputs(
        self, label: str, name: str, default: Sequence[str], most: int | None = None
    ) -> list[str]:
        dials = self.dials()
        return st.multiselect(
            label,
            dials,
            default,
            format_func=self.label,
            max_selections=most,
            key=self.key(f"{name}:{hash(tuple(dials))}"),
            wrap=True,
            persist_state="session",
        )

    def pick_range(self, tool: str, name: str, beside: Sequence[str] = ()) -> range | None:
        """From, to and step. Left empty, they follow the input's useful span, and this is None."""
        each = self.study.inputs[name]
        if not isinstance(each, Integer):
            return None
        span = self.study.axes(dict.fromkeys([name, *beside]))[0].values
        usual = {"From": span[0], "To": span[-1], "Step": each.step}
        together = st.container(horizontal=True, width="content", wrap=False)
        typed = [
            together.number_input(
                part,
                value=None,
                step=1,
                placeholder=str(value),
                key=self.key(f"{tool}:{name}:{part}"),
                width=100,
                persist_state="session",
            )
            for part, value in usual.items()
        ]
        if typed == [None] * 3:
            return None
        low, high, step = (
            int(old if new is None else new) for new, old in zip(typed, usual.values(), strict=True)
        )
        if low > high or step < 1:
            raise InputError(
                f"{self.label(name)}: From can't be above To, and Step must be 1 or more."
            )
        return range(low, high + 1, step)

    def worded(self, table: Table) -> Table:
        """A table with labels where it has the names of inputs, or of their choices."""
        inputs = self.study.inputs
        names = [column.name for column in table.columns]

        def worded(name: str, value: Any, row: Sequence[Any]) -> Any:
            if names[0] == "input" and name in ("input", "value"):
                return self.label(value) if name == "input" else inputs[row[0]].shown(value)
            return inputs[name].shown(value) if name in inputs and isinstance(value, str) else value

        rows = [[worded(*cell, row) for cell in zip(names, row, strict=True)] for row in table.rows]
        return Table(table.title, table.columns, rows)


def toolbar() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def lead(sentence: str) -> None:
    st.markdown(f"**{literal(sentence)}**")
