"""Showing text that came from a user, a link or a file."""

import re
from collections.abc import Iterable

import streamlit as st

# Only what Markdown acts on, since a screen reader is given a label with its escapes.
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>#$~|&]|^[-+](?= |$)|(?<=[0-9])[.)](?= |$)")
# Streamlit finds addresses, emoji and arrows after it removes escapes, so those are split instead.
_STILL_ACTIVE = re.compile(r"(?<=:)(?=\S)|(?=@)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_ABOUT_FLAGS = re.compile(r"(?:, or raise the budget)? \(--[^)]*\)")


def literal(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\u2060", " ".join(text.split())))


def message(text: str) -> str:
    """A note or an error as Markdown, without its advice for the command line."""
    return literal(_ABOUT_FLAGS.sub("", text))


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def notes(lines: Iterable[str]) -> None:
    """Always one element, so that what follows keeps its place when notes come and go."""
    st.caption("  \n".join(f":material/info: {message(line)}" for line in lines))
