import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.battle import battle
from gamecalc.combat.armies import armies_in
from gamecalc.ui import router
from gamecalc.ui.charts import fights, figures
from gamecalc.ui.forms.armies import army_tables
from gamecalc.ui.page import CalculatorPage

router.enter()
page = CalculatorPage(battle)

with page.panel:
    page.presets()
    inputs = page.inputs
    armies = armies_in(inputs["round"], inputs["attackers"] or 0, inputs["defenders"] or 0)
    if armies and not st.toggle("As a formula", key="battle:as formula", persist_state="session"):
        army_tables(inputs, armies)
    else:
        page.side_by_side("attackers", "defenders")
        page.widgets("round")
        page.constants()
        if not armies:
            opening = {"round": battle.defaults["round"]}
            st.button(
                "Replace it with army tables",
                on_click=inputs.update,
                args=(opening,),
                type="tertiary",
            )
    with page.advanced() as is_open:
        if is_open:
            page.side_by_side("retreat_at", "max_rounds")

with page.results() as result:
    shown = result.shown
    length = (
        "but it may end in a stalemate"
        if result.metrics["rounds"] is None
        else f"in about {shown('rounds')} rounds"
    )
    page.answer(
        f"The attacker wins {shown('attacker_wins')} of battles and the defender "
        f"{shown('defender_wins')}, {length}."
    )
    page.cards("attacker_wins", "defender_wins", "both_fall", "undecided", "rounds")
    sides = {"attackers": "Attacker", "defenders": "Defender"}
    figure = fights.fight(
        battle, result, page.pinned, sides=sides, metric="attacker_wins", left="survivors"
    )
    figures.draw(figure, fights.ALT)
    left = (
        f"On average {shown('attacker_survivors')} attackers and "
        f"{shown('defender_survivors')} defenders are left."
    )
    stretch = " A stronger army has more of its top row." if armies else ""
    page.notes([*result.notes, left, fights.MAP_NOTE + stretch])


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
    {"Tables": lambda: page.tables("survivors", "rounds")}, method, dials=["attackers", "defenders"]
)
