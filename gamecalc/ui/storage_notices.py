"""What a page says when the browser can't keep the visitor's work, or read what it kept."""

import json
from collections.abc import Callable

import streamlit as st

from gamecalc.ui.alerts import warn
from gamecalc.ui.browser.downloads import download_button
from gamecalc.ui.browser.storage import storage

_FAULTS = {
    "blocked": "This browser does not let gamecalc store anything, so your work will be gone when "
    "you close the tab. Download it to keep it.",
    "full": "This browser's storage is full, so your latest changes are not kept. Download them, "
    "or make room by removing a game on My game.",
}


def show(offer_file: Callable[[], object]) -> None:
    """`offer_file` draws the button that downloads the page's work."""
    store = storage()
    if st.context.is_embedded:
        return
    if store.fault:
        warn(_FAULTS[store.fault])
        offer_file()
    if unreadable := store.records.unreadable():
        cause = "comes from a newer release" if store.records.has_newer else "can't be read"
        warn(
            f"Some of what this browser has stored {cause}. It is left as it is, and changes "
            "that would replace it are not kept. You can discard it on My game."
        )
        download_button(
            "Download the stored data",
            "gamecalc-stored-data.json",
            lambda: json.dumps(unreadable, indent=2),
        )
