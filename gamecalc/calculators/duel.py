"""Two fighters with health and a damage formula each."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from gamecalc.cache import cached
from gamecalc.calculator import Choice, Input, Integer, Text, Values, calculator
from gamecalc.calculator.formulas import (
    constant_inputs,
    constant_values,
    cut_short_note,
    read_input,
)
from gamecalc.combat.duel import MAX_HEALTH, Damage, Duel, Order
from gamecalc.dice.builder import d20_attack
from gamecalc.dice.summary import as_chance
from gamecalc.dice.terms import DEFAULT_DEPTH
from gamecalc.errors import InputError
from gamecalc.formatting import Kind
from gamecalc.report import Answer, Basis, Metric

_ORDERS = {
    "a-first": "A first",
    "b-first": "B first",
    "random": "Coin toss",
    "simultaneous": "At once",
}


def _volley(shots: int, to_hit: int) -> str:
    return (
        f"shots = {shots} in 1..40; to_hit = {to_hit} in 2..6\n"
        "hits = (shots)d6cs>=(to_hit); wounds = (hits)d6cs>=4\n(wounds)d6cs<=3"
    )


def _constants(values: Values) -> Iterator[Input]:
    for side in "ab":
        formula = read_input(f"{side}_damage", values[f"{side}_damage"])
        yield from constant_inputs(
            f"{side}_damage", formula.constants, prefix=f"{side}.", owner=f"{side.upper()}'s "
        )


@cached(lambda counted: 5_000 + 120 * len(counted[0].amounts))
def _damage(side: str, text: str, constants: tuple[tuple[str, int], ...]) -> tuple[Damage, float]:
    """A side's damage, and the chance that an explosion in it is cut short."""
    name = f"{side}_damage"
    formula = read_input(name, text)
    if len(formula.shapes) == 1 and not formula.shapes[0].labels:
        try:
            odds = formula.odds(dict(constants))
        except InputError as error:
            error.input = name
            raise
        if all(amount.denominator == 1 for amount in odds.joint.counts):
            return Damage.of(odds.joint), as_chance(odds.truncated)
    raise InputError(
        f"{side.upper()}'s damage must be one whole number for each round, such as 2d6 + 1, "
        "floor(3d6 / 2) or: if d20 >= 12 then d8 + 3 else 0",
        name,
    )


def _health(side: str) -> Integer:
    return Integer(f"{side}'s health", 1, MAX_HEALTH, help="The fighter falls at 0.")


def _formula(side: str) -> Text:
    explained = "A dice formula for the damage dealt in one round. Below 0 counts as 0."
    return Text(f"{side}'s damage", help=explained, multiline=True)


@calculator(
    "duel",
    "Duel",
    presets={
        "Hero against a boss": {},
        "A d20 fight with criticals": {
            "a_health": 30,
            "b_health": 25,
            "a_damage": "r = d20; if r == 20 then 2d8 + 3 else if r + 5 >= 14 then d8 + 3 else 0",
            "b_damage": "(d20 >= 12) * (2d6 + 2)",
        },
        "A wargame volley": {
            "a_health": 10,
            "b_health": 12,
            "a_damage": _volley(20, 3),
            "b_damage": _volley(22, 4),
            "order": "random",
        },
        "d6 each, at once": {
            "a_health": 10,
            "b_health": 10,
            "a_damage": "d6",
            "b_damage": "d6",
            "order": "simultaneous",
        },
    },
    extra_inputs=_constants,
)
def duel(
    *,
    a_health: Annotated[int, _health("A")] = 30,
    b_health: Annotated[int, _health("B")] = 36,
    a_damage: Annotated[str, _formula("A")] = d20_attack(6, 14, "d8 + 4"),
    b_damage: Annotated[str, _formula("B")] = d20_attack(4, 16, "2d6 + 3"),
    order: Annotated[
        Order, Choice("Turn order", _ORDERS, help="A coin toss is made once, for the whole fight.")
    ] = "a-first",
    **constants: int,
) -> Answer:
    """Who wins a fight to the last hit point, and how long does it take?"""
    (a, a_cut), (b, b_cut) = (
        _damage(side, text, tuple(constant_values(formula, constants, f"{side}.").items()))
        for side, text in (("a", a_damage), ("b", b_damage))
        for formula in [read_input(f"{side}_damage", text)]
    )
    fight = Duel(a, b, a_health, b_health, order)
    course = cache(fight.course)

    def notes() -> Iterator[str]:
        if fight.is_stalemate:
            yield "Neither fighter can hurt the other, so this is a stalemate."
        else:
            yield from course().notes()
        for side, text, cut in (("A", a_damage, a_cut), ("B", b_damage, b_cut)):
            hints = [hint.message for hint in read_input(f"{side.lower()}_damage", text).hints]
            for note in (*hints, *cut_short_note(cut, DEFAULT_DEPTH)):
                yield f"{side}'s damage: {note}"

    return Answer(
        [
            Metric("a_wins", "A wins", Kind.CHANCE, lambda: fight.chances[0]),
            Metric("b_wins", "B wins", Kind.CHANCE, lambda: fight.chances[1]),
            Metric("both_fall", "Both fall", Kind.CHANCE, lambda: fight.chances[2]),
            Metric("stalemate", "Stalemate", Kind.CHANCE, float(fight.is_stalemate)),
            Metric("rounds", "Rounds", Kind.NUMBER, lambda: fight.rounds, "On average."),
        ],
        {
            "health": lambda: course().strength_table(
                "The winner's health",
                ("health", "Health left"),
                ("a_wins", "A wins with this much"),
                ("b_wins", "B wins with this much"),
            ),
            "rounds": lambda: course().rounds_table(),
        },
        notes,
        Basis.SOLVED,
    )
