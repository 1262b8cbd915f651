"""Seating players and factions at a table, to see each one's fitted chance."""

from collections.abc import Iterable
from functools import partial
from itertools import islice, zip_longest

import streamlit as st

from gamecalc.plays.balance import Balance
from gamecalc.scenario.file_settings import LogSettings
from gamecalc.ui.charts import board_games, figures
from gamecalc.ui.events import field
from gamecalc.ui.games_source import Source
from gamecalc.ui.widgets import dropdown

Seats = list[tuple[str | None, str | None]]

_MOST_SEATS = 8
_MOST_LISTED = 2_000


def table_builder(source: Source[LogSettings], balance: Balance) -> None:
    table = _seats(source, balance)

    def resize(size: int) -> None:
        source.set("table", tuple([*_seats(source, balance), *[(None, None)] * size][:size]))

    common = field(f"{source.key}:seats", len(table), resize)
    st.slider("Players at the table", 2, _MOST_SEATS, len(table), width=320, **common)
    with st.grid(4, min_column_width=150):
        for seat in range(len(table)):
            with st.container(border=True):
                _pick_seat(source, balance, seat)
    names = [player or faction or "average" for player, faction in table]
    teams = balance.usual_sides if balance.usual_sides < min(balance.usual_size, len(table)) else 0
    sides = [range(first, len(table), teams) for first in range(teams)]
    labels = [" & ".join(names[seat] for seat in side) for side in sides] or names
    figure = board_games.table_chances(
        [f"{number}: {name}" for number, name in enumerate(labels, 1)],
        balance.strengths.win_chances(table, sides),
    )
    figures.draw(figure, "The chance to win at this table")
    alternating = f" The seats alternate between {teams} teams." if teams else ""
    st.caption(f"Fitted to this log, from each player, faction and seat.{alternating}")


def _seats(source: Source[LogSettings], balance: Balance) -> Seats:
    """A name that the filters have left out becomes an average one."""
    if not 2 <= len(source.settings.table) <= _MOST_SEATS:
        size = min(balance.usual_size, _MOST_SEATS)
        return [*zip_longest(balance.players, balance.factions), *[(None, None)] * size][:size]
    return [
        (
            player if player in balance.players else None,
            faction if faction in balance.factions else None,
        )
        for player, faction in source.settings.table
    ]


def _pick_seat(source: Source[LogSettings], balance: Balance, seat: int) -> None:
    def choose(role: str, name: str | None) -> None:
        table = _seats(source, balance)
        player, faction = table[seat]
        if role == "player":  # someone who is seated already changes places
            table = [(player if name and own == name else own, other) for own, other in table]
        table[seat] = (name or None, faction) if role == "player" else (player, name or None)
        source.set("table", tuple(table))

    roles: dict[str, Iterable[str]] = {"player": balance.players, "faction": balance.factions}
    for (role, names), chosen in zip(roles.items(), _seats(source, balance)[seat], strict=True):
        if names:
            options = {"": "An average one"} | {name: name for name in islice(names, _MOST_LISTED)}
            name = f"{source.key}:seat:{seat}:{role}"
            dropdown(f"Seat {seat + 1} {role}", name, options, chosen or "", partial(choose, role))
