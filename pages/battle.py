import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.battle import battle
from gamecalc.formatting import plural
from gamecalc.ui import router
from gamecalc.ui.charts import fights, figures
from gamecalc.ui.forms.armies import armies_form
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.tables import grid

router.enter()
page = CalculatorPage(battle)


def inputs() -> None:
    page.presets()
    armies_form(page)
    with page.advanced() as is_open:
        if is_open:
            page.side_by_side("retreat_at", "max_rounds")


page.controls(inputs)

with page.results() as result:
    shown, rounds = result.shown, result.metrics["rounds"]
    has_units = "units" in result.answer.tables
    length = "but it may stall" if rounds is None else f"in about {plural(rounds, 'round')}"
    page.answer(
        f"The attacker wins {shown('attacker_wins')} of battles and the defender "
        f"{shown('defender_wins')}, {length}."
    )
    page.cards("attacker_wins", "defender_wins", "both_fall", "undecided")


def chart() -> None:
    figure = fights.fight(result, page.pinned, sides=("Attacker", "Defender"), left="survivors")
    figures.draw(figure, fights.ALT)
    if has_units and not page.is_brief:
        grid(result.table("units"), titled=True)
    left = (
        f"On average {shown('attacker_survivors')} attackers and "
        f"{shown('defender_survivors')} defenders are left."
    )
    stretch = " In the what-if tabs, a stronger army has more of its top row."
    page.notes(also=[left + stretch if has_units and not page.is_brief else left])


def method() -> None:
    st.markdown("Each round, both sides fire at once by this formula, and each hit removes a unit.")
    st.code(result.inputs["round"], language=None, wrap_lines=True)
    st.markdown(
        f"""
The round is counted exactly for every pair of armies. The chance from a pair is the average of the
chances from where that round can leave it, worked back from the end. From
{result.inputs["attackers"]} against {result.inputs["defenders"]} that is
**{shown("attacker_wins")}**. Nothing is simulated.

A battle is undecided when the attacker retreats, the round limit is reached, or nobody can hurt
anybody.

**Left out:** first strikes, units that take two hits, and choosing losses as the battle goes.
"""
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables(*result.answer.tables)},
    method,
    dials=["attackers", "defenders"],
)
