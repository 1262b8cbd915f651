"""How to read a play log, and which of its games to look at."""

import streamlit as st

from gamecalc.plays import columns
from gamecalc.plays.analysis import Analysis
from gamecalc.plays.layouts import find_layout
from gamecalc.plays.options import Options
from gamecalc.plays.reading import open_file, read_log
from gamecalc.tables.sheet import Sheet
from gamecalc.ui import files
from gamecalc.ui.charts import board_games, figures
from gamecalc.ui.files import per_visitor

_NONE = "(none)"


def analyze(contents: bytes) -> Analysis:
    """Draws the options that this file has. Their keys change with the file."""
    key = f"playtest:{hash(contents)}"
    file = per_visitor("playtest:file", key, lambda: open_file(contents, files.limits()))
    filters = st.container()
    if isinstance(file, Sheet):
        options = _table_options(file, f"playtest:{hash(tuple(file.headers))}")
    else:
        titles = file.titles()
        names = [name for name, _ in titles.most_common()]
        title = st.selectbox(
            "Game",
            names,
            format_func=lambda name: f"{name} ({titles[name]})",
            key=f"{key}:title",
            persist_state="session",
        )
        options = Options(title=title)
    read_as = (key, repr(options))
    log = per_visitor("playtest:log", read_as, lambda: read_log(file, options))
    with filters, st.grid(2, min_column_width=125):
        versions = list(dict.fromkeys(game.version for game in log.games if game.version))
        sizes = sorted({game.size for game in log.games})
        version = st.selectbox(
            "Version",
            versions,
            None,
            placeholder="All",
            key=f"{key}:version",
            disabled=not versions,
        )
        size = st.selectbox("Table size", sizes, None, placeholder="All", key=f"{key}:size")
    return per_visitor(
        "playtest:analysis",
        (read_as, version, size),
        lambda: Analysis(log, options.as_inputs(), version, size),
    )


def _table_options(sheet: Sheet, key: str) -> Options:
    def choose(role: str) -> None:
        header = st.session_state[f"{key}:{role}"]
        for other in [other for other, taken in chosen.items() if taken == header]:
            del chosen[other]
        chosen[role] = "" if header == _NONE else header

    chosen: dict[str, str] = st.session_state.setdefault(f"{key}:chosen", {})
    layout = find_layout(sheet, Options(chosen))
    taken = {role: own[0] for role, own in layout.headers(sheet).items()}
    st.markdown("**Columns**")
    with st.grid(2, min_column_width=125):
        for role in columns.ROLES:
            st.session_state[f"{key}:{role}"] = now = taken.get(role, _NONE)
            headers = list(dict.fromkeys([_NONE, now, *sheet.headers]))
            st.selectbox(
                role.title(),
                headers,
                headers.index(now),
                key=f"{key}:{role}",
                on_change=choose,
                args=(role,),
            )
    lowest_wins = st.toggle("The lowest score wins", key=f"{key}:lowest", persist_state="session")
    in_order = bool(layout.slots) and st.toggle(
        "Column order is seat order", key=f"{key}:in order", persist_state="session"
    )
    return Options(dict(chosen), None, lowest_wins, in_order)


def table_builder(analysis: Analysis) -> None:
    balance = analysis.balance
    size = st.slider("Players at the table", 2, 8, min(balance.usual_size, 8), width=320)
    table = []
    with st.grid(4, min_column_width=150):
        for seat in range(size):
            with st.container(border=True):
                player, faction = (
                    st.selectbox(
                        f"Seat {seat + 1} {role}",
                        list(names),
                        seat if seat < len(names) else None,
                        placeholder="An average one",
                        disabled=not names,
                    )
                    for role, names in (("player", balance.players), ("faction", balance.factions))
                )
            table.append((player, faction))
    names = [
        f"{seat}: {player or faction or 'average'}"
        for seat, (player, faction) in enumerate(table, 1)
    ]
    chances = balance.strengths.win_chances(table)
    figures.draw(
        board_games.table_chances(names, chances), "Each seat's chance to win at this table"
    )
    st.caption(
        "Fitted to this log, from each player, faction and seat. The chances add up to 100%."
    )
