"""A calculator that the what-if tools have never heard of."""

from typing import Annotated

from gamecalc import InputError
from gamecalc.calculator import Choice, Integer, Switch, calculator
from gamecalc.formatting import Kind
from gamecalc.report import Answer, Metric


@calculator("bakery", "Bakery", presets={"Usual": {}})
def bakery(
    *,
    flour: Annotated[int, Integer("Flour", 0, 4, help="Cups.")] = 1,
    heat: Annotated[int, Integer("Heat", -3, 3, help="From the usual.")] = 2,
    oven: Annotated[str, Choice("Oven", {"gas": "Gas", "wood": "Wood"}, help="Its fuel.")] = "gas",
    strict: Annotated[bool, Switch("Strict", help="Needs flour.", advanced=True)] = False,
) -> Answer:
    """How good is the bread?"""
    if strict and not flour:
        raise InputError("Flour is needed.")
    return Answer(
        [
            Metric("crust", "Crust", Kind.NUMBER, flour * heat**2 + (oven == "wood")),
            Metric("name", "Name", Kind.TEXT, "loaf"),
        ]
    )
