"""The list of pages, and navigation between them."""

from contextvars import ContextVar
from itertools import chain
from typing import NamedTuple

import streamlit as st

from gamecalc.catalog import find
from gamecalc.installation import APP_FOLDER
from gamecalc.ui import browser, events, hosting, time_slices
from gamecalc.ui.browser.storage import storage


class Screen(NamedTuple):
    address: str
    """Also the name of its file in `pages`."""
    title: str
    icon: str
    question: str

    @property
    def file(self) -> str:
        return str(APP_FOLDER / "pages" / f"{self.address}.py")


def _calculator(name: str, icon: str) -> Screen:
    calculator = find(name)
    return Screen(calculator.address, calculator.title, f":material/{icon}:", calculator.summary)


HOME = Screen("home", "Home", ":material/home:", "")
PLAYTEST = Screen(
    "playtest",
    "Playtest log",
    ":material/fact_check:",
    "What does your play log say about seats, factions and rule changes?",
)
CHESS_EVENT = Screen(
    "chess_event",
    "Tournament review",
    ":material/trophy:",
    "How well did a player do in an event, and what happens to their rating?",
)
MY_GAME = Screen(
    "my_game",
    "My game",
    ":material/bookmarks:",
    "Is every mechanic of your game still within its target?",
)
SECTIONS = {
    "What are the odds?": [
        _calculator("attack-defense", "shield"),
        _calculator("dice", "casino"),
        _calculator("turns", "timelapse"),
    ],
    "Who wins a fight?": [
        _calculator("duel", "swords"),
        _calculator("roster", "table_chart"),
        _calculator("risk", "public"),
        _calculator("battle", "groups"),
    ],
    "Is my game fair?": [
        _calculator("board-game", "extension"),
        PLAYTEST,
        _calculator("playtest-plan", "event_note"),
    ],
    "Who wins at chess?": [
        _calculator("chess", "chess"),
        _calculator("chess-match", "scoreboard"),
        CHESS_EVENT,
    ],
}
SCREENS = {screen.address: screen for screen in chain(*SECTIONS.values(), [MY_GAME])}

_routed: ContextVar[bool] = ContextVar("routed", default=False)


def run() -> None:
    def page(screen: Screen) -> st.Page:
        # No icon: the browser would fetch it from Google, to use as the tab's.
        return st.Page(screen.file, title=screen.title, default=screen is HOME)

    sections = {"": [HOME, MY_GAME], **SECTIONS}
    pages = {name: list(map(page, screens)) for name, screens in sections.items()}
    current = st.navigation(pages, position="hidden" if st.context.is_embedded else "top")
    icon = str(APP_FOLDER / "pages" / "icon.svg")
    st.set_page_config(f"{current.title} · gamecalc", icon, "wide")
    if not st.context.is_embedded:
        st.logo(icon, size="large")
    hosting.admit()
    browser.style()
    with storage().begin_run():
        browser.mount("clicks", "clicks")
    st.session_state["arriving"] = st.session_state.get("address") != current.url_path
    st.session_state["address"] = current.url_path
    events.run_waiting()
    token = _routed.set(True)
    try:
        with time_slices.short_if_slow():
            current.run()
    finally:
        _routed.reset(token)
    storage().send()


def enter() -> None:
    """Every page starts with this, as a deep link to a fresh server skips the entry script.

    A page also imports `gamecalc` itself before any part of it. Visitors who reach a fresh server
    together would otherwise lock different modules first, and get each other's half-loaded ones.
    """
    if not _routed.get():
        run()
        st.stop()


def arriving() -> bool:
    """Whether this is the first run since the visitor came to the page."""
    return bool(st.session_state.get("arriving"))


def arriving_with() -> list[tuple[str, str]] | None:
    """The address's query, on the first run since the visitor came to the page."""
    if not arriving():
        return None
    return [(name, text) for name in st.query_params for text in st.query_params.get_all(name)]
