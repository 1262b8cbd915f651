"""The widget for each kind of input."""

from typing import Any

import streamlit as st

from gamecalc.calculator import Choice, Input, Integer, Switch, Text
from gamecalc.ui.state import Inputs
from gamecalc.ui.text import literal

_LONGEST_SLIDER = 40


def bound(key: str, value: Any) -> str:
    """The key of a widget that is to show this value.

    Give the widget the same value as its default too. A rerun that interrupts the page's first
    drawing loses what is set here, and the widget would then start from its own default.
    """
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key


def input_widget(inputs: Inputs, each: Input, *, typed: bool = False) -> None:
    """A short range gets a slider, unless it is to be `typed`."""
    slides = isinstance(each, Integer) and not typed and 0 < each.high - each.low <= _LONGEST_SLIDER
    # A slider's range is part of its key, because one key with two ranges crashes.
    key = f"{inputs.calculator.name}:{each.name}" + (f":{each.allowed}" if slides else "")
    value = inputs[each.name]
    label = literal(each.label)
    common: dict[str, Any] = {
        "key": bound(key, value),
        "help": literal(each.help),
        "on_change": lambda: inputs.update({each.name: st.session_state[key]}),
    }
    match each:
        case Integer() if slides:
            st.slider(label, each.low, each.high, value, **common)
        case Integer(optional=True):
            st.session_state[key] = value  # only a default of None lets it be cleared
            st.number_input(label, value=None, step=each.step, placeholder="None", **common)
        case Integer():
            # With no bounds, a value out of range stays in view and gets the calculator's message.
            st.number_input(label, value=value, step=each.step, **common)
        case Choice():
            options = list(each.options)
            st.segmented_control(
                label,
                options,
                default=value,
                format_func=each.shown,
                required=True,
                wrap=True,
                **common,
            )
        case Switch():
            st.toggle(label, value, **common)
        case Text(multiline=True):
            st.text_area(label, value, height="content", **common)
        case _:
            st.text_input(label, value, **common)


def view_picker(key: str, views: dict[str, str], label: str = "View") -> str:
    """A choice of how to look at a result. It is not an input, and stays out of links."""
    current = st.session_state.get(key)
    current = current if current in views else next(iter(views))
    chosen = st.segmented_control(
        label,
        list(views),
        format_func=views.__getitem__,
        required=True,
        default=current,
        key=bound(key, current),
        wrap=True,
        label_visibility="collapsed",
        persist_state="session",
    )
    return str(chosen)
