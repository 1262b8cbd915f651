import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.chess_match import chess_match
from gamecalc.formatting import chance, plural
from gamecalc.ratings.models import game_chances
from gamecalc.ui import router
from gamecalc.ui.charts import chess as charts
from gamecalc.ui.charts import figures
from gamecalc.ui.page import CalculatorPage

router.enter()
page = CalculatorPage(chess_match)


def inputs() -> None:
    page.presets()
    page.side_by_side("rating", "opponent", "games", "lead")
    page.widgets("model", "color")


page.controls(inputs)

with page.results() as result:
    page.answer(
        f"You win the match {result.shown('match_win')} of the time, and it ends level "
        f"{result.shown('match_tie')} of the time."
    )
    page.cards("match_win", "match_tie", "match_loss")


def chart() -> None:
    figures.draw(charts.final_scores(result, page.pinned), "The chance of each final lead")
    page.notes()


def method() -> None:
    values = result.inputs
    for color in ("white", "black"):
        win, draw, loss = map(
            chance, game_chances(values["rating"], values["opponent"], values["model"], color)
        )
        st.markdown(f"With **{color.title()}** you win {win}, draw {draw} and lose {loss}.")
    st.markdown(
        f"""
Every way that {plural(values["games"], "game")} can go is added up, with colors alternating.
Nothing is simulated, so the figures are as good as the model of one game.

**Left out:** tiebreaks, and players who take more risks when they are behind.
"""
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables("scores")}, method, dials=["rating", "games"]
)
