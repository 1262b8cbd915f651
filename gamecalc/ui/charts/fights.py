"""One figure for a whole fight: who wins from each start, who is left, and how long it takes."""

import math

from gamecalc.budget import OverBudgetError
from gamecalc.calculator import Calculator
from gamecalc.formatting import Kind
from gamecalc.report import Result, Table
from gamecalc.ui.charts.figures import ATTACK, DEFENSE, GRAY, Figure, axis, overlay, whole_axis
from gamecalc.ui.charts.odds import Pinned, bars, likely_rows
from gamecalc.ui.charts.whatif import add_heat_map
from gamecalc.ui.panels.controls import Run, remembered
from gamecalc.whatif.plane import Plane
from gamecalc.whatif.study import spread_around
from gamecalc.whatif.sweep import sweep

MAP_NOTE = (
    "On the map, orange starts favor the first side and blue ones the second. The ring is yours."
)
ALT = "The win chance by starting strength, what the winner has left, and the length of the fight"
_FRONTIER = "#5d6570"


def fight(
    calculator: Calculator[...],
    result: Result,
    pinned: Pinned,
    *,
    sides: dict[str, str],
    metric: str,
    left: str,
) -> Figure:
    """`sides` names the two strength inputs' owners. `left` is the table of what remains."""
    figure = Figure(480, showlegend=True, barmode="group", bargap=0.1)
    inputs, values = calculator.inputs(result.inputs), result.inputs
    across, down = sides
    others = [item for item in values.items() if item[0] not in sides]

    def strength_map(reach: int) -> Run:
        vary = {name: spread_around(inputs[name], values[name], reach) for name in (down, across)}
        key = (fight, calculator, repr(vary), *others)
        return remembered(key, lambda: sweep(calculator, values, vary, [metric]))

    try:
        run = strength_map(reach=2)
    except OverBudgetError:
        run = strength_map(reach=1)  # no larger than the fight that was just solved
    now = values[across], values[down]
    add_heat_map(
        figure, Plane.of(run.table, inputs), now, (0.5, math.inf), up=(0.5, 1), as_frontier=True
    )
    shades, frontier, here = figure.data
    shades.update(colorscale=[[0, DEFENSE], [0.5, "#f3efe9"], [1, ATTACK]], zmin=0, zmax=1)
    frontier.update(name="Even odds", showlegend=True)
    frontier["line"]["color"], here["marker"]["color"] = _FRONTIER, "#1d2530"

    strength, *chances = (column.name for column in result.table(left).columns)
    table = _standing(result.table(left))
    figure.panel(
        whole_axis(table.columns[0].label, table[strength]),
        axis("Chance", Kind.CHANCE),
        (0, 0.46),
        (0, 0.35),
    )
    for name, column, color in zip(sides.values(), chances, (ATTACK, DEFENSE), strict=True):
        figure.add(bars(name, table[strength], table[column], color))
    for place, (name, other) in enumerate(pinned):
        theirs = _standing(other.table(left))
        figure.add(overlay(place, name, theirs[strength], theirs[chances[0]], showlegend=False))

    rounds = likely_rows(result.table("rounds"), "probability")
    figure.panel(
        whole_axis("Rounds", rounds["rounds"]), axis("", Kind.CHANCE), (0.58, 1), (0, 0.35)
    )
    figure.add(
        bars("Rounds", rounds["rounds"], rounds["probability"], GRAY) | {"showlegend": False}
    )
    for place, (name, other) in enumerate(pinned):
        theirs = likely_rows(other.table("rounds"), "probability")
        figure.add(overlay(place, name, theirs["rounds"], theirs["probability"]))
    return figure


def _standing(table: Table) -> Table:
    """Without the row for a side that is wiped out, which would dwarf the rest."""
    return likely_rows(
        Table(table.title, table.columns, table.rows[1:]), *(c.name for c in table.columns[1:])
    )
