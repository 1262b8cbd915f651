"""How many playtests it takes to confirm a suspicion about a seat."""

from typing import Annotated

import numpy as np

from gamecalc.calculator import Integer, calculator
from gamecalc.formatting import Kind
from gamecalc.plays.power import games_needed, power
from gamecalc.probability import uncertain
from gamecalc.report import Answer, Column, Metric, Table

_POWER = [Column("games", "Games", Kind.WHOLE), Column("power", "Chance to find it", Kind.CHANCE)]


def _power_curve(fair: float, true: float, most: int) -> Table:
    games = np.unique(np.linspace(1, most, 200).round().astype(int))
    chances = [chance and uncertain(chance) for chance in power(games, fair, true).tolist()]
    return Table("Chance to find the edge", _POWER, list(zip(games.tolist(), chances, strict=True)))


@calculator(
    "playtest-plan",
    "Playtest plan",
    presets={
        "35% at a table of four": {},
        "60% in a two-player game": {"players": 2, "suspected_percent": 60},
        "45% at a table of three": {"players": 3, "suspected_percent": 45},
        "A last seat that seldom wins": {"players": 5, "suspected_percent": 10},
    },
)
def playtest_plan(
    *,
    players: Annotated[int, Integer("Players", 2, 8, help="At each table.")] = 4,
    suspected_percent: Annotated[
        int,
        Integer("Suspected win rate (%)", 1, 99, help="How often you think the seat really wins."),
    ] = 35,
) -> Answer:
    """How many games does it take to show that a seat is unfair?"""
    fair, true = 1 / players, suspected_percent / 100
    is_fair = suspected_percent * players == 100
    needed = None if is_fair else games_needed(fair, true)
    no_answer = (
        f"{suspected_percent}% is exactly the fair share for {players} players, so there is no "
        "edge for any number of games to find. Choose a rate above or below it."
    )
    return Answer(
        [
            Metric(
                "games_needed",
                "Games needed",
                Kind.NUMBER,
                needed,
                "From here on, a two-sided 5% binomial test finds the edge at least 80% "
                "of the time.",
            ),
            Metric("fair_share", "Fair share", Kind.CHANCE, fair, "If all seats were equal."),
        ],
        {"power": lambda: _power_curve(fair, true, max(10, 2 * (needed or 100)))},
        lambda: [no_answer] if is_fair else [],
    )
