"""Charts of sweeps and sensitivity."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamecalc.calculator import Input, Integer, Values
from gamecalc.formatting import Kind, chance, show
from gamecalc.report import Column, Table
from gamecalc.ui.charts.figures import (
    BLUE,
    DASHES,
    ORANGE,
    SERIES,
    Figure,
    Spec,
    axis,
    hover,
    label,
    line,
    ring,
    whole_axis,
)
from gamecalc.whatif.plane import Plane
from gamecalc.whatif.study import thinned

_PANEL_HEIGHT = 210
_MOST_CURVES = 7
_MOST_LABELED = 20, 24
_SHADES = [[0, "#f4f8fc"], [1, "#4a9fdb"]]
_OUTLINE = "#c2410c"


class Curve(NamedTuple):
    name: str
    values: list[Any]
    outcomes: list[Any]

    def add(self, value: Any, outcome: Any) -> None:
        self.values.append(value)
        self.outcomes.append(outcome)


def _position(each: Input, value: Any) -> Any:
    return value if isinstance(each, Integer) else label(each.shown(value))


def _input_axis(each: Input, values: Sequence[Any]) -> Spec:
    return (
        whole_axis(each.label, values) if isinstance(each, Integer) else axis(each.label, Kind.TEXT)
    )


def _trace(each: Input, curve: Curve, metric: Column, place: int = 0) -> Spec:
    x = [_position(each, value) for value in curve.values]
    mode = (
        "markers" if not isinstance(each, Integer) else "lines+markers" if len(x) <= 25 else "lines"
    )
    prefixes = (f"{each.label} {each.shown(value)}" for value in curve.values)
    color, dash = SERIES[place % len(SERIES)], DASHES[place % len(DASHES)]
    return line(
        curve.name,
        x,
        curve.outcomes,
        color,
        dash,
        mode=mode,
        **hover(prefixes, curve.outcomes, metric.kind),
    )


def each_input(
    panels: Sequence[tuple[Input, Curve]], metric: Column, values: Values, now: Any
) -> Figure:
    """Two panels to a row, which also fits a phone. They share one scale."""
    rows = math.ceil(len(panels) / 2)
    figure = Figure(_PANEL_HEIGHT * rows + 20)
    gap = 70 / (_PANEL_HEIGHT * rows)
    for place, (each, curve) in enumerate(panels):
        row, right = divmod(place, 2)
        scale = axis("" if right else metric.label, metric.kind, showticklabels=not right)
        top = 1 - row * (1 + gap) / rows
        figure.panel(
            _input_axis(each, curve.values) | {"autotickangles": [0, -30]},
            scale | ({"matches": "y"} if place else {}),
            (0.55, 1) if right else (0, 0.45),
            (max(top - (1 + gap) / rows + gap, 0), top),
        )
        figure.add(_trace(each, curve, metric), ring(_position(each, values[each.name]), now))
    return figure


def family(each: Input, lines: Sequence[Curve], metric: Column, now: tuple[Any, Any]) -> Figure:
    figure = Figure(400, showlegend=len(lines) > 1)
    figure.panel(_input_axis(each, lines[0].values), axis(metric.label, metric.kind))
    figure.add(*(_trace(each, curve, metric, place) for place, curve in enumerate(lines)))
    if not isinstance(each, Integer) or (
        now[0] is not None and lines[0].values[0] <= now[0] <= lines[0].values[-1]
    ):
        figure.add(ring(_position(each, now[0]), now[1]))
    return figure


def curves(plane: Plane, now: tuple[Any, Any], band: tuple[float, float] | None) -> Figure:
    rows = thinned(range(len(plane.rows)), _MOST_CURVES)
    names = [f"{plane.down.label} {plane.down.shown(plane.rows[row])}" for row in rows]
    lines = [
        Curve(name, plane.columns, plane.cells[row]) for name, row in zip(names, rows, strict=True)
    ]
    figure = family(plane.across, lines, plane.metric, now)
    known = [value for curve in lines for value in curve.outcomes if value is not None]
    if band and known and band[0] <= max(known) and band[1] >= min(known):
        figure.shade(max(band[0], min(known)), min(band[1], max(known)))
    return figure


def heat_map(plane: Plane, now: tuple[Any, Any], band: tuple[float, float] | None) -> Figure:
    figure = Figure(min(max(26 * len(plane.rows) + 90, 280), 620))
    add_heat_map(figure, plane, now, band)
    figure.layout["yaxis"]["range"].reverse()  # the same way down as the table beside it
    return figure


def add_heat_map(
    figure: Figure,
    plane: Plane,
    now: tuple[Any, Any],
    band: tuple[float, float] | None,
    *,
    up: tuple[float, float] = (0, 1),
    as_frontier: bool = False,
) -> None:
    """`as_frontier` draws only where the band begins, and leaves the cells unlabeled."""

    def cell_axis(each: Input, values: list[Any], most: int) -> Spec:
        places = range(0, len(values), math.ceil(len(values) / most))
        ticks: Spec = {
            "tickvals": list(places),
            "ticktext": [label(each.shown(values[p])) for p in places],
        }
        ends = [-0.5, len(values) - 0.5]
        return axis(
            each.label,
            range=ends,
            showgrid=False,
            zeroline=False,
            tickangle=0,
            automargin=not as_frontier,
            **ticks,
        )

    kind = plane.metric.kind
    widest = max(len(plane.across.shown(value)) for value in plane.columns)
    columns = cell_axis(plane.across, plane.columns, max(2, 24 // max(widest, 2)))
    figure.panel(columns, cell_axis(plane.down, plane.rows, 10 if as_frontier else 24), up=up)
    bar: Spec = {"thickness": 10, "outlinewidth": 0, "ypad": 0}
    bar |= {"title": {"text": label(plane.metric.label), "side": "right"}}
    trace: Spec = {"type": "heatmap", "z": plane.cells, "colorscale": _SHADES, "hoverinfo": "text"}
    trace["showscale"] = not as_frontier
    trace["colorbar"] = bar | ({"tickformat": ".4~%"} if kind is Kind.CHANCE else {})
    across = [label(f"{plane.across.label} {plane.across.shown(value)}") for value in plane.columns]
    trace["hovertext"] = [
        [
            f"{x}<br>{y}<br><b>{label(show(cell, kind))}</b>"
            for x, cell in zip(across, cells, strict=True)
        ]
        for row, cells in zip(plane.rows, plane.cells, strict=True)
        for y in [label(f"{plane.down.label} {plane.down.shown(row)}")]
    ]
    if (
        len(plane.columns) <= _MOST_LABELED[0]
        and len(plane.rows) <= _MOST_LABELED[1]
        and not as_frontier
    ):
        trace["text"] = [[_brief(cell, kind) for cell in cells] for cells in plane.cells]
        trace |= {"texttemplate": "%{text}", "textfont": {"color": "#10161d"}}
    figure.add(trace)
    if band:
        edges = list(plane.outline(*band, closed=not as_frontier))
        x, y = ([end and end[part] for edge in edges for end in (*edge, None)] for part in (0, 1))
        figure.add(
            line("Band", x, y, _OUTLINE, showlegend=False, hoverinfo="skip", cliponaxis=False)
        )
    if now[0] in plane.columns and now[1] in plane.rows:
        spot = ring(plane.columns.index(now[0]), plane.rows.index(now[1]), _OUTLINE)
        spot["marker"]["size"] = 32 if "text" in trace else 12
        figure.add(spot)


def _brief(value: float | None, kind: Kind) -> str:
    if value is None:
        return ""
    return label(chance(value, 0) if kind is Kind.CHANCE else show(value, kind))


def tornado(table: Table, metric: Column, now: float | None) -> Figure:
    """How far the metric moves from where it is, at each end of each input's span."""
    rows = sorted(table.records(), key=lambda row: abs((row["high"] or 0) - (row["low"] or 0)))
    names = [label(row["input"]) for row in rows]
    figure = Figure(max(44 * len(rows) + 110, 220), barmode="group", showlegend=True)
    figure.panel(axis(metric.label, metric.kind), axis("", Kind.TEXT))
    start = now or 0
    for end, color, pattern in (("low", BLUE, ""), ("high", ORANGE, "/")):
        ends = [row[end] for row in rows]
        bars: Spec = {
            "type": "bar",
            "orientation": "h",
            "name": f"Input at its {end}est",
            "base": start,
        }
        bars |= {"y": names, "x": [None if value is None else value - start for value in ends]}
        bars |= {
            "marker": {
                "color": color,
                "pattern": {"shape": pattern, "solidity": 0.15, "fillmode": "overlay"},
            }
        }
        figure.add(bars | hover((row["input"] for row in rows), ends, metric.kind))
    figure.mark(start)
    return figure
