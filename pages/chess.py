import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.chess import chess
from gamecalc.ui import router
from gamecalc.ui.cards import figure_row
from gamecalc.ui.charts import chess as charts
from gamecalc.ui.charts import figures
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.tables import relabeled, show_table

router.enter()
page = CalculatorPage(chess)


def inputs() -> None:
    page.presets()
    page.side_by_side("rating", "opponent")
    page.widgets("model", "color", "result")
    page.side_by_side("games", "wins", "draws")


page.controls(inputs)

with page.results() as result:
    shown = result.shown
    page.answer(
        f"You win {shown('win_chance')} of games like this, draw {shown('draw_chance')} and lose "
        f"{shown('loss_chance')}."
    )
    page.cards("win_chance", "draw_chance", "loss_chance", "performance_rating")
    figure_row(
        result, ["rating_difference", "expected_score", "actual_score", "win_rate", "assessment"]
    )


def chart() -> None:
    figure = charts.by_gap(result, page.pinned)
    figures.draw(figure, "Winning, draw and losing chances by rating difference")
    series = (
        f"Your performance is between {shown('performance_low')} and {shown('performance_high')} "
        "(95%). The ratings give a series at least this good a chance of "
        f"{shown('chance_at_least_this_score')}."
    )
    page.notes(also=[series])


def models() -> None:
    table = result.table("models")
    show_table(table, "chess-models", shown=relabeled(table, charts.SOURCE_LABELS))
    st.markdown(
        "Trust **over the board** for slow games between players rated 2000 and up, and **online** "
        "for internet games other than bullet. **Classic** is a rule of thumb: it expects 14% "
        "draws where masters draw 36%."
    )


def method() -> None:
    gap = result.metrics["rating_difference"]
    st.markdown(
        f"""
**Expected score** = 1 / (1 + 10 ^ (−({gap}) / 400)) = {shown("expected_score")}, in every model.

**Classic** sets the draw chance to 5% + 15% × max(0, 1 − |{gap}| / 400), and splits the rest by the
expected score. **Online** and **over the board** are Davidson models fitted to 29,226 and 272,921
real games. They allow for color, and for stronger players drawing more.

**Performance** = {result.inputs["opponent"]} + 400 × log10(p / (1 − p))
= {shown("performance_rating")},
where p is your share of the points, held within 1% to 99%. Its range is a 95% Wilson interval on p.

**The assessment** compares this game's {shown("actual_score")} with the expected score. A gap over
20 points either way counts, but one game says little.

**Left out:** form, openings, the clock, and doubt about the ratings themselves.
"""
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables("gaps"), "Three models": models},
    method,
    metric="win_chance",
    dials=["rating", "opponent"],
)
