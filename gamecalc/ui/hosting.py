"""What a public copy needs on any host: no server paths on screen, and a limit on visitors."""

import os
from collections.abc import Callable
from threading import Lock
from time import monotonic

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

DEFAULT_MOST_VISITORS = 200

_SECONDS_BETWEEN_TRIES = 5
_SECONDS_TO_RELOAD = 5
_ADMITTED = "admitted"


class Places:
    """Who is in. A place is free again once its visitor is no longer connected."""

    def __init__(
        self, is_connected: Callable[[str], bool], clock: Callable[[], float] = monotonic
    ) -> None:
        self._is_connected = is_connected
        self._clock = clock
        self._visitors: set[str] = set()
        self._reserved_until = 0.0
        self._lock = Lock()

    def keep(self, visitor: str) -> None:
        """Count a visitor who is already in, even one whose place went while they were offline."""
        with self._lock:
            self._visitors.add(visitor)

    def take(self, visitor: str, most: int, *, waiting: bool = False) -> bool:
        """A reload looks like leaving and arriving, so those `waiting` give it a moment first."""
        with self._lock:
            connected = set(filter(self._is_connected, self._visitors))
            if len(self._visitors) >= most > len(connected):
                self._reserved_until = self._clock() + _SECONDS_TO_RELOAD
            self._visitors = connected
            if len(connected) < most and not (waiting and self._clock() < self._reserved_until):
                self._visitors.add(visitor)
            return visitor in self._visitors


_places = Places(
    lambda visitor: runtime.exists() and runtime.get_instance().is_active_session(visitor)
)


def admit() -> None:
    """Let the visitor in, or show the waiting page and stop."""
    # Community Cloud overrides this in the config file, with a value that shows server paths.
    st.set_option("client.showErrorDetails", "none")
    if st.session_state.get(_ADMITTED):
        _places.keep(_visitor())
    elif not _try_to_enter():
        _waiting_page()
        st.stop()


def _visitor() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def _try_to_enter() -> bool:
    setting = os.environ.get("GAMECALC_MAX_VISITORS", "").strip()
    most = int(setting) if setting.isdecimal() else DEFAULT_MOST_VISITORS
    waiting = _ADMITTED in st.session_state
    admitted = most == 0 or _places.take(_visitor(), most, waiting=waiting)
    st.session_state[_ADMITTED] = admitted
    return admitted


def _waiting_page() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=520):
        st.space("large")
        st.title("Every seat at the table is taken", anchor=False)
        st.markdown(
            "gamecalc has as many visitors as it can serve well. Keep this tab open, and your "
            "page will appear as soon as someone leaves."
        )
        st.caption("Your link and anything that you saved in this browser are safe.")
        _keep_trying()


@st.fragment(run_every=_SECONDS_BETWEEN_TRIES)
def _keep_trying() -> None:
    if _try_to_enter():
        st.rerun()
