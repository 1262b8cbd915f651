"""Showing text that came from a user, a link or a file."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st

from gamecalc.notes import Note

_LONGEST_STEP = 600

# Only what Markdown acts on, since a screen reader is given a label with its escapes.
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>#$~|&]|^[-+](?= |$)|(?<=[0-9])[.)](?= |$)")
# Streamlit finds addresses, emoji and arrows after it removes escapes, so those are split instead.
_STILL_ACTIVE = re.compile(r"(?<=:)(?=\S)|(?=@)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


def literal(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\u2060", " ".join(text.split())))


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def notes(lines: Iterable[Note | str]) -> None:
    """Remarks, in small print."""
    if words := [line if isinstance(line, str) else line.text for line in lines]:
        st.caption("  \n".join(map(literal, words)))


def reading(sentences: Iterable[str]) -> None:
    """How a formula was understood, a line for each step."""
    items = "".join(f"<li>{escape(shortened(each, _LONGEST_STEP))}</li>" for each in sentences)
    st.html(f'<div class="reading"><p>Read as</p><ul>{items}</ul></div>')
