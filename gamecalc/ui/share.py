"""The Share and Export buttons, and the address bar."""

import html
import json
import os
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, urlencode

import streamlit as st

from gamecalc import export
from gamecalc.report import Result
from gamecalc.scenario.links import DEFAULT_BASE_URL
from gamecalc.ui import router
from gamecalc.ui.tables import csv_bytes
from gamecalc.ui.work import guarded

_LONGEST_IN_A_POST = 200


def page_url(address: str, query: str = "") -> str:
    base = os.environ.get("GAMECALC_BASE_URL")
    if not base:
        base = (st.context.url or DEFAULT_BASE_URL).rstrip("/")
        parent, _, last = base.rpartition("/")
        if last in router.SCREENS and not parent.endswith("/"):
            base = parent
    return f"{base.rstrip('/')}/{address}" + (f"?{query}" if query else "")


def keep_in_address_bar(query: str) -> None:
    """Replace the current history entry, as writing `st.query_params` would add one each time.

    Some hosts show the app in a frame of their own origin, and then the bar is the top window's.
    """
    st.html(
        "<script>for (const frame of new Set([window, window.top])) try {"
        f"frame.history.replaceState(frame.history.state, '', {json.dumps('?' + query)})"
        "} catch {}</script>",
        unsafe_allow_javascript=True,
        width="content",
    )


def share_button(title: str, url: str, answer: str, text: str, caution: str = "") -> None:
    popover = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=520):
        st.caption(f"**Link.** {caution or 'It holds every input.'}")
        st.code(url, language=None, wrap_lines=True, height="content" if len(url) < 300 else 110)
        st.caption("**The result as text**")
        st.code(f"{text}\n{url}", language=None, wrap_lines=True, height=130)
        st.caption("**Embed code**, for your own site")
        source = html.escape(f"{url}{'&' if '?' in url else '?'}embed=true")
        frame = (
            f'<iframe src="{source}" title="{html.escape(title)}" width="100%" '
            'height="760"></iframe>'
        )
        st.code(frame, language=None)
        with st.container(horizontal=True):
            for site, address in _posts(url, f"{title}: {answer}"[:_LONGEST_IN_A_POST]).items():
                st.link_button(site, address, icon=":material/open_in_new:", type="tertiary")


def _posts(url: str, words: str) -> dict[str, str]:
    encode = partial(urlencode, quote_via=quote)
    return {
        "Reddit": "https://www.reddit.com/submit?" + encode({"url": url, "title": words}),
        "Bluesky": "https://bsky.app/intent/compose?" + encode({"text": f"{words} {url}"}),
        "X": "https://x.com/intent/post?" + encode({"text": words, "url": url}),
        "Facebook": "https://www.facebook.com/sharer/sharer.php?" + encode({"u": url}),
    }


def export_button(result: Result | None) -> None:
    popover = st.popover(
        "Export",
        icon=":material/download:",
        key="export",
        on_change="rerun",
        disabled=result is None,
    )
    if result is None or not popover.open:
        return
    with popover, guarded():
        tables = {name: result.table(name) for name in result.tables}
        row, _ = result.metrics_row(), result.notes  # a download runs later, and can't show a fault
        files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
            "Workbook, with every table (XLSX)": (".xlsx", partial(export.to_xlsx, result)),
            "Everything, for programs (JSON)": (
                ".json",
                lambda: export.to_json(export.as_data(result)),
            ),
            "Results (CSV)": (".csv", partial(csv_bytes, row)),
        }
        for name, table in tables.items():
            files[f"{table.title} (CSV)"] = (f"-{name}.csv", partial(csv_bytes, table))
        with st.container(gap="xxsmall"):
            for label, (ending, contents) in files.items():
                st.download_button(
                    label,
                    contents,
                    result.calculator + ending,
                    icon=":material/download:",
                    type="tertiary",
                    on_click="ignore",
                )
