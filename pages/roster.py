import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.roster import roster
from gamecalc.ui import router, text
from gamecalc.ui.forms.roster_rule import rule_editor
from gamecalc.ui.forms.units import role_pickers, sheet_of, units_editor
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.roster import matrix, one_fight, prices, summary

METHOD = """
**A fight** is solved, not simulated. Every living model makes its attacks each round. An attack
goes to the wounded enemy model, or else a fresh one, and its excess damage is lost. Both falling,
or a stalemate, counts as half a win.

**Worth** is a rule of thumb. By Lanchester's square law, a unit that kills another four times as
fast as it is killed is worth two of it. The worths are the best fit to all such pairs, scaled to
the same sum as the costs. It knows nothing of range, speed or abilities, so check it at equal
points: with fair costs, the units' win rates move toward 50%.

**A cell** holds a number, dice such as `2D6+2`, or a label. `3+` is 3. A dash among such rolls is a
roll that can't be made, and elsewhere it is 0.

**Your own rule** is a dice lab formula for the damage of one attack. `me.skill` is the attacker's
cell in the column Skill, and `foe.save` is the target's.
"""

router.enter()
page = CalculatorPage(roster, inputs="widest")


def inputs() -> None:
    page.presets()
    with st.grid(2, min_column_width=240):
        page.widgets("points", "order")
    sheet = sheet_of(page.workbench)
    with st.container(gap="xsmall"):
        units_editor(page, sheet)
        if sheet:
            role_pickers(page.workbench, sheet)
    rule_editor(page, sheet)


page.controls(inputs)

with page.results() as result:
    matchups = result.answer.workings
    page.answer(summary.sentence(matchups))
    page.cards(*summary.card_names(matchups))


def method() -> None:
    text.reading(matchups.blows.sentences())
    st.markdown(METHOD)


focus = summary.focus(matchups, page.workbench.view)
page.tabs(
    {
        "Result": lambda: matrix.panel(page),
        "Worth": lambda: prices.panel(page),
        "One fight": lambda: one_fight.panel(page),
        "Table": lambda: page.tables("findings", "matchups"),
    },
    method,
    metric=focus.metric,
    dials=focus.dials,
    goal=focus.goal,
)
