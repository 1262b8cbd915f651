import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.duel import duel, names_of
from gamecalc.formatting import plural
from gamecalc.notes import NoteKind
from gamecalc.ui import alerts, router
from gamecalc.ui.charts import fights, figures
from gamecalc.ui.forms.duel import duel_form, unused_dice
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.text import literal

router.enter()
page = CalculatorPage(duel)


def inputs() -> None:
    page.presets()
    duel_form(page)


page.controls(inputs)

with page.results() as result:
    shown, is_stalemate = result.shown, result.metrics["stalemate"]
    a, b = names_of(result.inputs).values()
    has_squads = max(result.inputs["a_count"], result.inputs["b_count"]) > 1
    if is_stalemate:
        page.answer("Nobody can hurt anybody, so the fight is a stalemate.")
    else:
        page.answer(
            f"{a} wins {shown('a_wins')} of fights and {b} wins {shown('b_wins')}, "
            f"in about {plural(result.metrics['rounds'], 'round')}."
        )
    page.cards("a_wins", "b_wins", "stalemate" if is_stalemate else "both_fall", "rounds")
    for warning in [] if page.is_player else unused_dice(page.workbench):
        alerts.warn(warning)


def chart() -> None:
    figure = fights.fight(result, page.pinned, sides=(f"{a} wins", f"{b} wins"), left="health")
    figures.draw(figure, fights.ALT)
    readings = [note for note in result.typed_notes if note.kind is NoteKind.READING]
    squads = ["Health left is the total of the winner's models."] if has_squads else []
    page.notes(also=[*squads, *([] if page.is_player else readings)])


def method() -> None:
    if has_squads:
        how = f"""
Each round, every living model rolls its side's damage. It goes to the wounded enemy model, or else
a fresh one, and what is more than that model's health is lost. A model's whole round counts as one
attack, so it can't fell two enemies.

The health that each side has left in all says how many models still stand. The chance of reaching
each pair of those totals is worked out, from the start of the fight to its end. That gives
{literal(a)} **{shown("a_wins")}**. Nothing is simulated.
"""
    else:
        how = f"""
Each round, each fighter rolls a damage formula. {literal(a)} needs to deal
{result.inputs["b_health"]}, and {literal(b)} needs to deal {result.inputs["a_health"]}.

How many hits each needs does not depend on the other, so the two are worked out apart and then
raced. When both would finish in the same round, the turn order decides. That gives {literal(a)}
**{shown("a_wins")}**. Nothing is simulated, and no fight is too slow to solve.
"""
    st.markdown(
        f"{how}\n**Left out:** healing, wounds that weaken a fighter, abilities with limited uses, "
        "and running away."
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables("health", "rounds")},
    method,
    dials=[*(["a_count", "b_count"] if has_squads else []), "b_health", "a_health"],
)
