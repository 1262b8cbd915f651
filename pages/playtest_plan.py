import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.playtest_plan import playtest_plan
from gamecalc.formatting import plural
from gamecalc.ui import router
from gamecalc.ui.charts import board_games, figures
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.share import page_link

router.enter()
page = CalculatorPage(playtest_plan)


def inputs() -> None:
    page.presets()
    page.widgets("players", "suspected_percent")
    page_link("playtest", "Check the games you have played")


page.controls(inputs)

with page.results() as result:
    suspected, fair = result.inputs["suspected_percent"], result.shown("fair_share")
    if (needed := result.metrics["games_needed"]) is None:
        page.answer(f"{suspected}% is the fair share, so there is nothing to find.")
    else:
        page.answer(
            f"Plan {plural(needed, 'game')} to tell a seat that wins {suspected}% "
            f"from a fair {fair}."
        )
    page.cards("games_needed", "fair_share")


def chart() -> None:
    figure = board_games.power_curve(result, page.pinned)
    figures.draw(figure, "The chance to find the edge, by games played")
    page.notes()


def method() -> None:
    st.markdown(
        f"""
After some games, you test whether the seat's wins are further from {fair} than luck explains. The
test is an exact two-sided binomial test, which raises a false alarm at most 5% of the time.

The answer is the number of games from which that test finds a true rate of {suspected}% at least
80% of the time. The curve is jagged because wins come in whole numbers.

**Left out:** looking at several seats or factions at once, which takes more games. The playtest log
allows for that.
"""
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables("power")},
    method,
    dials=["suspected_percent", "players"],
)
