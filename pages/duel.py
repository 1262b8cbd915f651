import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.duel import duel
from gamecalc.ui import router
from gamecalc.ui.charts import fights, figures
from gamecalc.ui.forms.duel import damage
from gamecalc.ui.page import CalculatorPage

router.enter()
page = CalculatorPage(duel)

with page.panel:
    page.presets()
    page.side_by_side("a_health", "b_health")
    damage(page, "a")
    damage(page, "b")
    page.widgets("order")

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
    sides = {"a_health": "A wins", "b_health": "B wins"}
    figure = fights.fight(duel, result, page.pinned, sides=sides, metric="a_wins", left="health")
    figures.draw(figure, fights.ALT)
    page.notes([*result.notes, fights.MAP_NOTE])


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
    {"Tables": lambda: page.tables("health", "rounds")}, method, dials=["b_health", "a_health"]
)
