import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.duel import duel
from gamecalc.ui import router
from gamecalc.ui.charts import fights, figures
from gamecalc.ui.page import CalculatorPage

router.enter()
page = CalculatorPage(duel)


def inputs() -> None:
    page.presets()
    page.side_by_side("a_health", "b_health")
    for side in "ab":
        page.widgets(f"{side}_damage")
        page.constants(f"{side}.", typed=True)
    page.widgets("order")


page.controls(inputs)

with page.results() as result:
    shown = result.shown
    if result.metrics["stalemate"]:
        page.answer("Nobody can hurt anybody, so the fight is a stalemate.")
    else:
        page.answer(
            f"A wins {shown('a_wins')} of fights and B wins {shown('b_wins')}, "
            f"in about {shown('rounds')} rounds."
        )
    page.cards(
        "a_wins", "b_wins", "stalemate" if result.metrics["stalemate"] else "both_fall", "rounds"
    )


def chart() -> None:
    figure = fights.fight(result, page.pinned, sides=("A wins", "B wins"), left="health")
    figures.draw(figure, fights.ALT)
    page.notes()


def method() -> None:
    st.markdown(
        f"""
Each round, each fighter rolls a damage formula. A needs to deal {result.inputs["b_health"]}, and B
needs to deal {result.inputs["a_health"]}.

How many hits each needs does not depend on the other, so the two are worked out apart and then
raced. When both would finish in the same round, the turn order decides. That gives A
**{shown("a_wins")}**. Nothing is simulated, and no fight is too slow to solve.

**Left out:** healing, wounds that weaken a fighter, abilities with limited uses, and running away.
"""
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables("health", "rounds")},
    method,
    dials=["b_health", "a_health"],
)
