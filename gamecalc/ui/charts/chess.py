"""Charts for the chess pages."""

from gamecalc.formatting import Kind
from gamecalc.ratings.models import MODEL_LABELS
from gamecalc.report import Result, Table
from gamecalc.ui.charts.figures import (
    BLUE,
    DASHES,
    GRAY,
    ORANGE,
    OVERLAYS,
    Figure,
    Spec,
    axis,
    hover,
    label,
    line,
    overlay,
    ring,
    whole_axis,
)
from gamecalc.ui.charts.odds import Pinned, bars, likely_rows

SOURCE_LABELS = {str(model): name for model, name in MODEL_LABELS.items()}
SOURCE_LABELS |= {"fitted": "Fitted to this file", "real": "Real games"}
_RESULTS = {"win": (BLUE, "solid"), "draw": (GRAY, "dot"), "loss": (ORANGE, "dash")}


def by_gap(result: Result, pinned: Pinned) -> Figure:
    table = result.table("gaps")
    gaps, now = table["rating_difference"], result.metrics["rating_difference"]
    figure = Figure(330, showlegend=True)
    figure.panel(
        axis("Your rating less the opponent's", Kind.WHOLE, zeroline=False),
        axis("Chance", Kind.CHANCE),
    )
    for name, (color, dash) in _RESULTS.items():
        tips = hover((f"{name.title()} at {gap:+}" for gap in gaps), table[name], Kind.CHANCE)
        figure.add(line(name.title(), gaps, table[name], color, dash, **tips))
        figure.add(ring(now, result.metrics[f"{name}_chance"], color))
    for place, (name, other) in enumerate(pinned):
        chances = [other.metrics[f"{each}_chance"] for each in _RESULTS]
        marks = overlay(place, name, [other.metrics["rating_difference"]] * 3, chances)
        figure.add(marks | {"mode": "markers", "marker": {"size": 10, "symbol": "diamond"}})
    figure.mark(now)
    return figure


def final_scores(result: Result, pinned: Pinned) -> Figure:
    table = likely_rows(result.table("scores"), "probability")
    figure = Figure(340, showlegend=True, barmode="overlay", bargap=0.12)
    figure.panel(
        whole_axis("Final lead, in wins less losses", table["final_lead"]),
        axis("Chance", Kind.CHANCE),
    )
    for name, sign, color in (("You lose", -1, ORANGE), ("Tie", 0, GRAY), ("You win", 1, BLUE)):
        rows = [r for r in table.records() if (r["final_lead"] > 0) - (r["final_lead"] < 0) == sign]
        chances = [row["probability"] for row in rows]
        scores = (f"{row['points']:g} to {row['opponent_points']:g} from here" for row in rows)
        trace = bars(name, [row["final_lead"] for row in rows], chances, color)
        figure.add(trace | hover(scores, chances, Kind.CHANCE))
    for place, (name, other) in enumerate(pinned):
        theirs = likely_rows(other.table("scores"), "probability")
        figure.add(overlay(place, name, theirs["final_lead"], theirs["probability"]))
    return figure


def game_by_game(games: Table) -> Figure:
    rows = [row for row in games.records() if row["total"] is not None]
    numbers = [row["game"] for row in rows]
    figure = Figure(320, showlegend=True)
    figure.panel(whole_axis("Game", numbers), axis("Points so far", rangemode="tozero"))
    opponents = [f"After {row['opponent']} ({row['opponent_rating']})" for row in rows]
    mode = "lines+markers" if len(rows) <= 60 else "lines"
    for name, column, color, dash in (
        ("Scored", "total", BLUE, "solid"),
        ("Expected", "expected_total", GRAY, "dash"),
    ):
        points = [row[column] for row in rows]
        figure.add(
            line(
                name,
                numbers,
                points,
                color,
                dash,
                mode=mode,
                **hover(opponents, points, Kind.NUMBER),
            )
        )
    return figure


def calibration(table: Table, outcome: str) -> Figure:
    """One outcome's real rate by rating gap, against each model's."""
    figure = Figure(380, showlegend=True)
    title = next(column.label for column in table.columns if column.name == outcome)
    figure.panel(axis("White's rating lead", Kind.WHOLE, zeroline=False), axis(title, Kind.CHANCE))
    for place, source in enumerate(dict.fromkeys(table["model"])):
        rows = [row for row in table.records() if row["model"] == source]
        gaps, rates = [r["rating_difference"] for r in rows], [r[outcome] for r in rows]
        name = SOURCE_LABELS[source]
        tips = hover((f"{name}, {r['games']:,} games" for r in rows), rates, Kind.CHANCE)
        trace: Spec = line(name, gaps, rates, OVERLAYS[place - 1], DASHES[place - 1], **tips)
        if source == "real":
            sizes = [6 + 14 * (r["games"] / max(table["games"])) ** 0.5 for r in rows]
            trace |= {
                "mode": "markers",
                "marker": {"color": BLUE, "size": sizes},
                "name": label(name),
            }
        figure.add(trace)
    return figure
