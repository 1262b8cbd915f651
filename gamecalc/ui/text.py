"""Showing text that came from a user, a link or a file."""

import re
from collections.abc import Iterable

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji and arrows after it removes escapes, so those are split instead.
_STILL_ACTIVE = re.compile(r"(?<=:)(?=\S)|(?=@)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


def literal(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\u2060", " ".join(text.split())))


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def notes(lines: Iterable[str]) -> None:
    """Always one element, so that what follows keeps its place when notes come and go."""
    with st.container(gap="xsmall"):
        for line in lines:
            st.caption(f":material/info: {literal(line)}")
