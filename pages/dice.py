from contextlib import suppress

import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.budget import OverBudgetError
from gamecalc.calculator.formulas import read_input
from gamecalc.calculators.dice_lab import dice_lab
from gamecalc.dice.builder import with_constants
from gamecalc.dice.gallery import GALLERY
from gamecalc.errors import GamecalcError
from gamecalc.ui import dice_results, router
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.text import literal

CHEAT_SHEET = {
    "Dice": """
- `3d6 + 2`, `d%`, `4dF` ordinary, 1 to 100, Fate
- `(n)d6` a named or rolled number of dice
- `d{0, 0, 1, 2}`, `d{0:5, 1}` your own faces
- `3d{hit:2, 2 hit, blank:3}.hit` symbols
- `draw(7, deck{land:24, other:36}).land` cards
- `pool(2d6, d8)` dice of mixed sizes
- `repeat(3, d20 >= 15)` three separate tries
""",
    "Modifiers, in this order": """
- `2d6ro1`, `2d6rr<=2` reroll once, or until gone
- `3d6!` the top face adds a die
- `3d6!!` it adds to the same die
- `2d6min3`, `2d6max5` floor or cap each die
- `4d6kh3`, `2d20kl1`, `4d6dl1` keep or drop
- `5d10cs>=8` count successes
- `5d10cs>=8df1` and subtract the 1s
""",
    "Names and results": """
- `bonus = 3 in 0..10` a slider
- `r = d20` one roll, to use many times
- `2d6 >= 8` yes or no, on the total
- `if r >= 15 then 2d6 else 0` a branch
- `bands(2d6, "miss", 7, "hit")` labels
- `count(p, >= 5)`, `highest(p)`, `setsize(p)`, `straight(p)`, `beats(a, b)`
- `show a, b` two results of one roll
""",
}

router.enter()
page = CalculatorPage(dice_lab)


def offer_sliders() -> None:
    with suppress(GamecalcError):
        formula = read_input("formula", page.workbench["formula"])
        if not formula.constants and (named := with_constants(formula)):
            page.change_button("Turn its numbers into sliders", {"formula": named}, key="tool")


def inputs() -> None:
    chosen = page.presets("Search the gallery", by="formula")
    with st.container():
        for mechanic in GALLERY:
            if mechanic.title == chosen:
                st.caption(literal(mechanic.rule))
    page.widgets("formula")
    page.constants()
    page.widgets("threshold", "overlay")
    with page.advanced() as is_open:
        if is_open:
            page.side_by_side("depth", "seed")
            page.widgets("estimate")


page.controls(inputs)


def cheat_sheet() -> None:
    for column, (title, lines) in zip(st.columns(3), CHEAT_SHEET.items(), strict=True):
        column.markdown(f"**{title}**\n{lines}")
    st.caption("Put each step on its own line, or after a semicolon. The last line is the result.")


def offer_help(error: GamecalcError) -> None:
    if isinstance(error, OverBudgetError) and not page.workbench["estimate"]:
        page.change_button("Estimate it by sampling", {"estimate": True}, primary=True)
    with st.expander("Cheat sheet"):
        cheat_sheet()


with page.results(offer_help) as result:
    page.answer(dice_results.answer(result))
    hints = dict.fromkeys(dice_results.formula_of(result).hints)
    with st.container():
        if result.inputs["estimate"]:
            page.change_button("Try for an exact answer", {"estimate": False})
        for message, alternative in hints:
            st.warning(literal(message), icon=":material/help:")
            if alternative:
                page.change_button(alternative.meaning, {"formula": alternative.formula})
    page.cards(*dice_results.card_names(result))


def chart() -> None:
    page.notes(dice_results.chart(page))
    if not page.is_player:
        dice_results.reading(result)


def method() -> None:
    st.markdown(
        f"""
This answer is: **{result.answer.basis.lower()}**.

Every way that the dice can fall is counted in whole numbers, so each chance is an exact fraction.
Rolls that agree on everything your formula reads are counted together, which is why large pools are
quick.

- Dice add up when they are used as a number. Each `d20` that you write is a new roll.
- A name is one roll: after `r = d20`, `r - r` is 0.
- A comparison tests the total. Counting dice is always spelled out, with `cs` or `count`.

An exploding die gets at most {result.inputs["depth"]} extra rolls, and the last counts at face
value. Here that cuts a roll short {result.shown("truncated")} of the time.

What is too large to count can be estimated from random rolls instead, with 95% intervals.
"""
    )


page.tabs(
    {"Result": chart, "Table": lambda: page.tables(*result.tables), "Cheat sheet": cheat_sheet},
    method,
    metric="at_least" if result.metrics.get("at_least") is not None else None,
    dials=list(page.workbench.brought()),
    offer=offer_sliders,
)
