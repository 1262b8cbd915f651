"""The dice lab's results: words, cards and a chart that suit the formula."""

import re
from collections.abc import Sequence

import streamlit as st

from gamecalc.calculator.formulas import read_input
from gamecalc.calculators.dice_lab import formula_values, overlaid
from gamecalc.dice import sampler
from gamecalc.dice.distribution import Distribution
from gamecalc.dice.formula import Formula
from gamecalc.dice.notation.english import face_words, sentences
from gamecalc.errors import quoted
from gamecalc.formatting import Kind, chance, listed, number, show
from gamecalc.report import Result
from gamecalc.ui.charts import figures, odds
from gamecalc.ui.charts.odds import Pinned, Series
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.text import literal, shortened

_MOST_CARDS = 8
_MOST_IN_A_GRID = 60
_MOST_UNTRIMMED = 60
_TOGETHER = "together"


def formula_of(result: Result) -> Formula:
    return read_input("formula", result.inputs["formula"])


def answer(result: Result) -> str:
    shapes = formula_of(result).shapes
    if len(shapes) == 1:
        words = _summary(result, "")
    else:
        words = "; ".join(
            f"result {n}: {_summary(result, f'{n}.')}" for n in range(1, min(len(shapes), 4) + 1)
        )
    words = words[:1].upper() + words[1:]
    return f"By estimate: {words}." if result.inputs["estimate"] else f"{words}."


def _summary(result: Result, part: str) -> str:
    metrics, shown = result.metrics, result.shown
    if f"{part}chance" in metrics:
        return f"yes {shown(f'{part}chance')} of the time"
    if f"{part}mean" in metrics:
        average = f"the average is {shown(f'{part}mean')}"
        if metrics[f"{part}at_least"] is not None:
            return (
                f"{average}, with {result.inputs['threshold']} or more "
                f"{shown(f'{part}at_least')} of the time"
            )
        return (
            average
            if part or result.inputs["estimate"]
            else f"{average}, and results run from {shown('min')} to {shown('max')}"
        )
    labels = [name for name in metrics if name.startswith(f"{part}chance.")]
    top = max(labels, key=metrics.__getitem__)
    return f"the likeliest label is {quoted(top.removeprefix(f'{part}chance.'))}, at {shown(top)}"


def card_names(result: Result) -> list[str]:
    """The figures that lead, which for an estimate are each followed by its interval."""
    single = len(formula_of(result).shapes) == 1
    leading = {"mean", "chance", "at_least"}
    if result.inputs["estimate"]:
        leading |= {f"{name}_{end}" for name in leading for end in ("low", "high")}
    elif single:
        leading |= {"std", "median"} | ({"max"} if result.inputs["threshold"] is None else set())
    figure = {name: re.sub(r"^[0-9]+\.", "", name).partition(".")[0] for name in result.metrics}
    names = [n for n, value in result.metrics.items() if figure[n] in leading and value is not None]
    return sorted(names, key=lambda name: not name.startswith("at_least"))[:_MOST_CARDS]


def reading(result: Result) -> None:
    formula = formula_of(result)
    values = [
        f"{name} is {value}" for name, value in formula_values(formula, result.inputs).items()
    ]
    words = " ".join(
        [*sentences(formula.written), *([f"Here {listed(values)}."] if values else [])]
    )
    st.caption(f"**Read as:** {literal(shortened(words, 900))}")


def chart(page: CalculatorPage) -> list[str]:
    """Draws the chart with its controls, and gives any notes on what it leaves out."""
    result, pinned = page.result, page.pinned
    formula, counted = formula_of(result), result.answer.workings
    parts = {str(place): f"Result {place + 1}" for place in range(min(len(formula.shapes), 8))}
    if len(parts) == 2 and all(len(counted.part(p).counts) <= _MOST_IN_A_GRID for p in (0, 1)):
        parts = {_TOGETHER: "Together", **parts}
    with st.container(horizontal=True, vertical_alignment="center"):
        part = page.picker("part", parts, "Result") if len(parts) > 1 else "0"
        roll = None if part == _TOGETHER else counted.part(int(part))
        view = page.picker("chart", odds.VIEWS) if roll and roll.is_numeric else "probability"
        rolled = st.button("Roll", icon=":material/casino:")
    with st.container():
        if rolled:
            _roll(formula, result)
    if roll is None:
        figure = odds.pairs(counted.joint, [counted.part(0), counted.part(1)])
        figures.draw(figure, "The chance of each pair of results")
        return []

    def series(name: str, own: Distribution, explodes: bool) -> Series:
        trim = explodes or len(own.counts) > _MOST_UNTRIMMED
        return Series.of(
            name, own, view, trim=trim, sampled=own is roll and result.inputs["estimate"]
        )

    first = series(formula.text, roll, formula.explodes)
    others = _others(result, pinned, int(part))
    alike = [series(*other) for other in others if other[1].is_numeric == roll.is_numeric]
    threshold = result.inputs["threshold"]
    if roll.is_numeric:
        figure = odds.numbers(first, alike, threshold)
    else:
        figure = odds.categories(first, alike)
    figures.draw(figure, "The chance of each result")
    notes = [
        f"{shortened(name)} averages {number(float(own.mean))}."
        for name, own, _ in others
        if own.is_numeric
    ]
    if first.hidden:
        notes.append(f"The chart leaves off the rarest results, {chance(first.hidden)} in all.")
    if first.width > 1:
        notes.append(f"Each point is the average chance of {first.width:,} neighboring results.")
    if len(alike) < len(others):
        notes.append("Numbers can't share a chart with labels or yes and no.")
    return notes


def _others(result: Result, pinned: Pinned, part: int) -> list[tuple[str, Distribution, bool]]:
    """The overlaid formulas and pins that have this part, and whether each explodes."""
    depth = result.inputs["depth"]
    rolls = [(f.text, f, f.odds(depth=depth)) for f in overlaid(result.inputs["overlay"])]
    rolls += [(name, formula_of(pin), pin.answer.workings) for name, pin in pinned]
    return [(name, own.part(part), f.explodes) for name, f, own in rolls if part < len(f.shapes)]


def _roll(formula: Formula, result: Result) -> None:
    roll = sampler.roll(formula, formula_values(formula, result.inputs), result.inputs["depth"])
    lines = [f"{shortened(term)}: {_dice(dice)}" for term, dice in roll.shown[:12]]
    st.code(
        "\n".join([*lines, f"Result: {show(roll.result, Kind.TEXT)}"]),
        language=None,
        wrap_lines=True,
    )


def _dice(dice: Sequence[object]) -> str:
    return shortened(" ".join(f"[{face_words(die)}]" for die in dice), 400) or "no dice"
