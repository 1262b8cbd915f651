import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.attack_defense import Side, attack_defense
from gamecalc.formatting import digits
from gamecalc.ui import router
from gamecalc.ui.charts import figures, odds
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.tables import relabeled, show_table
from gamecalc.ui.widgets import view_picker

router.enter()
page = CalculatorPage(attack_defense)

with page.panel:
    page.presets()
    page.side_by_side("attack_dice", "defense_dice")
    page.side_by_side("attack_sides", "defense_sides", "attack_target", "defense_target")
    with page.advanced() as is_open:
        if is_open:
            page.side_by_side("attack_modifier", "defense_modifier")
            page.widgets("attack_mode", "defense_mode", "criticals", "success_face")

with page.results() as result:
    attack, defense = Side.of("attack", result.inputs), Side.of("defense", result.inputs)
    hit, block = result.shown("attack_hit_chance"), result.shown("defense_success_chance")
    lands = result.shown("unblocked_hit_chance")
    page.answer(
        f"{attack.notation()} hits {hit} of the time, and gets past the defense's "
        f"{defense.notation()} in {lands} of attacks."
    )
    page.cards(
        "attack_hit_chance",
        "defense_success_chance",
        "unblocked_hit_chance",
        "net_success_probability",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        view = view_picker("attack-defense:view", odds.VIEWS)
        outcome = result.metrics["outcome"]
        icon, color = ("check", "green") if outcome == "Success" else ("close", "red")
        st.markdown(f"Outcome :{color}-badge[:material/{icon}: {outcome}]", width="content")
        st.page_link(
            router.SCREENS["dice"].file,
            label="Open the attack in the dice lab",
            icon=":material/casino:",
            query_params={
                "formula": attack.notation(),
                "threshold": str(attack.needed + attack.modifier),
            },
        )
    figure = odds.attack_and_defense(result, view, page.pinned)
    figures.draw(figure, "The chance of each attack and defense total, with the targets")
    convention = (
        "Unblocked hit is how often the attack really lands. Net success is a convention, and "
        "jumps to 0 unless the hit chance is above the defense chance."
    )
    page.notes([*result.notes, convention])


def other_methods() -> None:
    table = result.table("methods")
    labels = {
        "totals": "Higher total wins",
        "highest": "Highest kept die wins",
        "successes": f"More kept dice of {result.inputs['success_face']}+ wins",
    }
    show_table(table, "attack-defense:methods", shown=relabeled(table, labels))
    st.caption("The same dice rolled against each other. Only totals use the modifiers.")


def method() -> None:
    for name, side, chance in (("Attack", attack, hit), ("Defense", defense, block)):
        ways, rolls = side.roll.ways_at_least(side.needed), side.roll.combinations
        st.markdown(
            f"**{name}:** `{side.notation()}` succeeds in {digits(ways)} of its "
            f"{digits(rolls)} equally likely rolls, which is {chance}."
        )
    st.markdown(
        f"""
**Unblocked hit** = hit chance × (1 − defense chance) = {hit} × (1 − {block}) = {lands}.

**Outcome** is Success when the hit chance is greater than the defense chance, compared as exact
fractions. Equal chances fail.

Every figure is exact: the rolls are counted, not simulated. A target is met by that total or more,
so 8 on 2d6 is 41.67%. The 58.33% that is often quoted is for 7.

**Left out:** damage, rerolls and explosions, which the dice lab has, and what happens over a whole
fight, which the duel has.
"""
    )


page.tabs(
    {"Tables": lambda: page.tables("attack", "defense"), "Other methods": other_methods},
    method,
    dials=["attack_target", "attack_dice"],
)
