"""Whose games to review."""

import streamlit as st

from gamecalc.ratings.games import MAX_RATING, Event
from gamecalc.ratings.names import game_counts, other_spellings
from gamecalc.ratings.review import DEFAULT_K, MAX_K, read_event, review
from gamecalc.report import Result
from gamecalc.ui import files
from gamecalc.ui.files import per_visitor

_MOST_LISTED = 5_000


def analyze(contents: bytes) -> tuple[Event, Result]:
    key = f"event:{hash(contents)}"
    event = per_visitor("event:file", key, lambda: read_event(contents, files.limits()))
    names = [] if event.player else _pick_player(event, key)
    with st.grid(2, min_column_width=125):
        usual = "40 when new, or under 18 and below 2300. 10 after reaching 2400. Otherwise 20."
        k = st.number_input(
            "K factor", 1, MAX_K, DEFAULT_K, help=usual, key="event:k", persist_state="session"
        )
        rating = st.number_input(
            "Player's rating",
            1,
            MAX_RATING,
            None,
            placeholder="Needed" if event.player else "From the file",
            help="Before the event.",
            key="event:rating",
            persist_state="session",
        )
    chosen = (key, *names, k, rating)
    return event, per_visitor(
        "event:review", chosen, lambda: review(event, names, k=k, rating=rating)
    )


def _pick_player(event: Event, key: str) -> list[str]:
    counts = per_visitor("event:players", key, lambda: game_counts(event.games))
    if not counts:
        return []

    def with_games(name: str) -> str:
        return f"{name} ({counts[name]})" if name in counts else name

    busiest = [name for name, _ in counts.most_common(_MOST_LISTED)]
    partly = len(counts) > len(busiest)
    player = st.selectbox(
        "Player",
        busiest,
        format_func=with_games,
        accept_new_options=partly,
        key=f"{key}:player",
        persist_state="session",
    )
    player = player or busiest[0]
    others = per_visitor(
        "event:spellings", (key, player), lambda: other_spellings([player], counts)
    )
    if not others:
        return [player]
    merged = st.multiselect(
        "The same player, spelled another way",
        others,
        format_func=with_games,
        placeholder="Choose names to merge",
        key=f"{key}:merge:{player}",
        persist_state="session",
    )
    return [player, *merged]


def fitted(event: Event) -> Result:
    return per_visitor(
        "event:fit", st.session_state["event:file"][0], lambda: review(event, fit=True)
    )
