import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.risk import risk
from gamecalc.ui import router
from gamecalc.ui.charts import fights, figures
from gamecalc.ui.page import CalculatorPage

router.enter()
page = CalculatorPage(risk)

with page.panel:
    page.presets()
    page.side_by_side("attackers", "defenders")
    st.caption("Do not count the army that must stay at home.")
    page.side_by_side("attack_dice", "defense_dice")
    page.widgets("then")
    with page.advanced() as is_open:
        if is_open:
            page.side_by_side("attack_sides", "defense_sides", "attack_bonus", "defense_bonus")
            page.widgets("ties", "retreat_at")

with page.results() as result:
    shown = result.shown
    prize = "every territory" if result.inputs["then"].strip() else "the territory"
    page.answer(
        f"The attacker takes {prize} {shown('attacker_wins')} of the time, "
        f"in about {shown('rounds')} rounds."
    )
    page.cards("attacker_wins", "attacker_survivors", "defender_survivors", "rounds")
    sides = {"attackers": "Attacker", "defenders": "Defender"}
    figure = fights.fight(
        risk, result, page.pinned, sides=sides, metric="attacker_wins", left="survivors"
    )
    figures.draw(figure, fights.ALT)
    page.notes([*result.notes, fights.MAP_NOTE])


def method() -> None:
    inputs = result.inputs
    st.markdown(
        f"""
Each round the attacker rolls up to {inputs["attack_dice"]}d{inputs["attack_sides"]} and the
defender up to {inputs["defense_dice"]}d{inputs["defense_sides"]}, one die for each army. Both
sort their dice and pair them from the top. Each pair costs its loser an army,
and ties go to the {inputs["ties"]}.

One round is counted exactly. The chance from any two armies is then the average of the chances from
where that round can leave them, worked back from the end. From {inputs["attackers"]} against
{inputs["defenders"]} that is **{shown("attacker_wins")}**. Nothing is simulated.

In a chain, one army stays in each territory before the next fight, and is not counted as left.
Defenders that are never reached are.

**Left out:** cards, reinforcements, and choosing to roll fewer dice.
"""
    )


page.tabs(
    {
        "One round": lambda: page.tables("round"),
        "Tables": lambda: page.tables("survivors", "rounds"),
    },
    method,
    dials=["attackers", "defenders"],
)
