"""One figure for a whole fight: who is left, and how long it takes."""

from gamecalc.formatting import Kind
from gamecalc.report import Result, Table
from gamecalc.ui.charts.figures import ATTACK, DEFENSE, GRAY, Figure, axis, overlay, whole_axis
from gamecalc.ui.charts.odds import Pinned, bars, likely_rows

ALT = "What the winner has left, and the length of the fight"


def fight(result: Result, pinned: Pinned, *, sides: tuple[str, str], left: str) -> Figure:
    """`left` is the table of what remains of each side."""
    figure = Figure(340, showlegend=True, barmode="group", bargap=0.1)
    strength, *chances = (column.name for column in result.table(left).columns)
    table = _standing(result.table(left))
    figure.panel(
        whole_axis(table.columns[0].label, table[strength]),
        axis("Chance", Kind.CHANCE),
        (0, 0.53),
    )
    for name, column, color in zip(sides, chances, (ATTACK, DEFENSE), strict=True):
        figure.add(bars(name, table[strength], table[column], color))
    for place, (name, other) in enumerate(pinned):
        theirs = _standing(other.table(left))
        figure.add(overlay(place, name, theirs[strength], theirs[chances[0]], showlegend=False))

    rounds = likely_rows(result.table("rounds"), "probability")
    figure.panel(whole_axis("Rounds", rounds["rounds"]), axis("", Kind.CHANCE), (0.66, 1))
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
