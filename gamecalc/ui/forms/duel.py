"""The two sides of a duel. An attack is shown as a d20 form or as its formula."""

from collections.abc import Iterator
from dataclasses import replace

import streamlit as st

from gamecalc.calculator import Integer
from gamecalc.calculators.duel import OTHER, attack_inputs, duel, named_inputs, names_of
from gamecalc.errors import GamecalcError, quoted
from gamecalc.recipes.d20 import d20_damage, with_d20_damage
from gamecalc.scenario.workbench import Workbench
from gamecalc.ui.alerts import show_error
from gamecalc.ui.events import field
from gamecalc.ui.forms.formula_switch import formula_switch, wants_formula
from gamecalc.ui.page import CalculatorPage
from gamecalc.ui.widgets import input_widget, value_widget


def duel_form(page: CalculatorPage) -> None:
    workbench = page.workbench
    named = {each.name: each for each in named_inputs(workbench.scenario.inputs)}
    for side, other in OTHER.items():
        with st.container(gap="xsmall"):
            with st.grid(2, min_column_width=125, gap="xsmall"):
                page.widgets(f"{side}_name")
                input_widget(workbench, named[f"{side}_count"])
                input_widget(workbench, named[f"{side}_health"])
                if _dice_in_form(workbench, other):
                    _number(workbench, other, f"{other}.armor")
            _attack(page, side)
            if not _dice_in_form(workbench, side):
                input_widget(workbench, named[f"{side}_damage"])
                with st.grid(2, min_column_width=125, gap="xsmall"):
                    for name in _numbers(workbench, side):
                        _number(workbench, side, name)
    input_widget(workbench, named["order"])


def unused_dice(workbench: Workbench) -> Iterator[str]:
    """Warnings for the answer, about damage dice that were typed and can't be used."""
    for side, name in names_of(workbench.scenario.inputs).items():
        dice = _dice_in_form(workbench, side)
        if dice and f"{side}_damage" in workbench.scenario.drafts:
            yield f"{name}'s damage dice have a mistake, so this is still for {quoted(dice)}."


def _dice_in_form(workbench: Workbench, side: str) -> str | None:
    """None while the attack is shown as a formula."""
    name = f"{side}_damage"
    dice = d20_damage(str(workbench[name]))
    return None if wants_formula(workbench, name, fits_form=bool(dice)) else dice


def _attack(page: CalculatorPage, side: str) -> None:
    workbench, name = page.workbench, f"{side}_damage"
    dice = d20_damage(str(workbench[name]))
    as_formula = wants_formula(workbench, name, fits_form=bool(dice))
    heading = f"{names_of(workbench.scenario.inputs)[side]}'s attack"
    formula_switch(workbench, name, heading, is_on=as_formula)
    if as_formula:
        return
    if dice:
        _d20_form(workbench, side, dice)
    else:
        st.caption("The d20 form can't show this attack, so it stays a formula.")
        page.change_button("Replace it with a d20 attack", {name: duel.defaults[name]})


def _d20_form(workbench: Workbench, side: str, dice: str) -> None:
    name = f"{side}_damage"

    def write(typed: str) -> None:
        try:
            workbench.update({name: with_d20_damage(workbench[name], typed)})
        except GamecalcError:
            workbench.draft(name, typed)

    typed = workbench.scenario.drafts.get(name, dice)
    with st.grid(3, min_column_width=95, gap="xsmall"):
        _number(workbench, side, f"{side}.bonus", "To-hit bonus")
        _number(workbench, side, f"{side}.attacks", "Attacks")
        explained = "For each hit. A 20 always hits, and a 1 never does."
        st.text_input(
            "Damage dice", typed, help=explained, **field(f"duel:{side}:dice", typed, write)
        )
    if typed != dice:
        try:
            with_d20_damage(workbench[name], typed)
        except GamecalcError as error:
            show_error(error, "Damage dice")


def _numbers(workbench: Workbench, side: str) -> dict[str, Integer]:
    """Read from this side's attack alone, so that a typo in the other's does not hide them."""
    try:
        return {each.name: each for each in attack_inputs(workbench.scenario.inputs, side)}
    except GamecalcError:
        return {}


def _number(workbench: Workbench, side: str, name: str, label: str = "") -> None:
    def write(number: int) -> None:
        now = _numbers(workbench, side).get(name)
        if name in workbench.scenario.inputs:  # from a link, waiting for a typo to be mended
            workbench.update({name: number})
        elif now and now.written:
            workbench.update({now.written.input: now.written.rewritten(number)})

    each = _numbers(workbench, side)[name]
    value = workbench.scenario.inputs.get(name, each.default)
    value_widget(replace(each, label=label or each.label), f"duel:{name}", value, write, typed=True)
