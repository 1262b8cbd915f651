import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.chess import chess
from gamecalc.ui import router
from gamecalc.ui.charts import chess as charts
from gamecalc.ui.charts import figures
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.tables import relabeled, show_table

BADGE_COLORS = {"Significantly": "green", "Close": "gray", "Below": "orange"}

router.enter()
page = CalculatorPage(chess)

with page.panel:
    page.presets()
    page.side_by_side("rating", "opponent")
    page.widgets("model", "color", "result")
    page.side_by_side("games", "wins", "draws")

with page.results() as result:
    shown, assessment = result.shown, result.metrics["assessment"]
    page.answer(
        f"You win {shown('win_chance')} of games like this, draw {shown('draw_chance')} and lose "
        f"{shown('loss_chance')}."
    )
    page.cards("win_chance", "draw_chance", "loss_chance", "expected_score", "performance_rating")
    st.markdown(
        f"This game: :{BADGE_COLORS[assessment.split()[0]]}-badge[{assessment}] Over "
        "the series you "
        f"won {shown('win_rate')}, a performance between {shown('performance_low')} and "
        f"{shown('performance_high')} (95%). The ratings give a score at least this good a chance "
        f"of {shown('chance_at_least_this_score')}."
    )
    figures.draw(
        charts.by_gap(result, page.pinned), "Win, draw and loss chances against the rating gap"
    )
    page.notes()


def models() -> None:
    table = result.table("models")
    show_table(table, "chess:models", shown=relabeled(table, charts.SOURCE_LABELS))
    st.markdown(
        "Trust **over the board** for slow games between players rated 2000 and up, and **online** "
        "for internet games other than bullet. **Classic** is a rule of thumb: "
        "it expects 14% draws "
        "where masters draw 36%."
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
0.2 either way counts, but one game says little.

**Left out:** form, openings, the clock, and doubt about the ratings themselves.
"""
    )


page.tabs(
    {"Three models": models, "Table": lambda: page.tables("gaps")},
    method,
    metric="win_chance",
    dials=["rating", "opponent"],
)
