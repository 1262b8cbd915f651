"""How widgets report changes. They only display the state, and never hold it.

Typing a value and clicking at once reaches the server as one rerun or as two, in no fixed order.
So edits apply first and clicks after them, and a widget's stale value is never taken for an edit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from gamecalc.errors import GamecalcError
from gamecalc.ui.text import literal


@dataclass
class _Shown:
    value: Any
    first: Any
    """What it showed when it was drawn anew."""
    revision: int = 0


def later(action: Callable[..., object], *args: Any, **options: Any) -> Callable[[], None]:
    """A callback that does this once the edits that came with the click have been applied.

    The action must read the state as it is by then, and not values that an earlier run captured.
    """
    return lambda: _waiting().append(partial(action, *args, **options))


def setter(slot: str) -> Callable[[Any], None]:
    """For a choice that is no part of a scenario, and lasts for the visit."""
    return lambda value: st.session_state.update({slot: value})


def run_waiting() -> None:
    waiting = _waiting()
    while waiting:
        try:
            waiting.pop(0)()
        except GamecalcError as error:
            st.toast(literal(error.message), icon=":material/error:", duration="long")


def _waiting() -> list[Callable[[], object]]:
    waiting: list[Callable[[], object]] = st.session_state.setdefault("waiting actions", [])
    return waiting


def field(
    name: str,
    value: Any,
    on_edit: Callable[[Any], object],
    *,
    last: bool = False,
    read: Callable[[Any], Any] = lambda state: state,
) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that is given this value as its default.

    When the value changes by any other route, the key changes too. That draws the widget anew, and
    whatever the old one still sends is ignored. An edit that rewrites another widget's text goes
    `last` among edits, though still before clicks. `read` turns the widget's state into a value.
    """
    shown = _showing(name, value)
    key = f"{name}:{shown.revision}"

    def changed() -> None:
        entered = read(st.session_state[key])
        if entered == shown.value:  # as when Streamlit has dropped the widget's state
            return
        shown.value = entered
        if last:
            _waiting().insert(0, partial(on_edit, entered))
        else:
            on_edit(entered)

    return {"key": key, "on_change": changed}


def first_shown(name: str, value: Any) -> Any:
    """The default for a widget whose identity includes its default, as tabs and grids have it."""
    return _showing(name, value).first


def _showing(name: str, value: Any) -> _Shown:
    every: dict[str, _Shown] = st.session_state.setdefault("shown", {})
    shown = every.setdefault(name, _Shown(value, value))
    # A widget that was off the screen has lost its edits, and would start from `first` again.
    was_dropped = shown.first != value and f"{name}:{shown.revision}" not in st.session_state
    if shown.value != value or was_dropped:
        shown = every[name] = _Shown(value, value, shown.revision + 1)
    return shown
