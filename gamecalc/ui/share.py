"""The Share and Export buttons."""

import html
import os
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import streamlit as st

from gamecalc import export
from gamecalc.errors import LimitError
from gamecalc.formatting import listed, plural
from gamecalc.report import Result
from gamecalc.scenario import files, links
from gamecalc.scenario.model import LONGEST_NAME, Scenario, View
from gamecalc.scenario.project import Project
from gamecalc.scenario.workbench import Workbench
from gamecalc.ui import router
from gamecalc.ui.alerts import warn
from gamecalc.ui.browser.downloads import download_button
from gamecalc.ui.events import field
from gamecalc.ui.tables import csv_bytes
from gamecalc.ui.text import shortened
from gamecalc.ui.widgets import view_picker
from gamecalc.ui.work import guarded

_EMBED_HEIGHT = 880
_AUDIENCES = {"designer": "For a designer", "player": "For playtesters"}


class _Site(NamedTuple):
    name: str
    address: str
    longest_link: int
    """Bluesky counts a link within a post's 300 characters. The others limit the address."""
    query: Callable[[str, str], dict[str, str]]


_SITES = [
    _Site(
        "Reddit",
        "https://www.reddit.com/submit",
        2_000,
        lambda url, words: {"url": url, "title": shortened(words, 300)},
    ),
    _Site(
        "Bluesky",
        "https://bsky.app/intent/compose",
        260,
        lambda url, words: {"text": f"{shortened(words, 299 - len(url))} {url}"},
    ),
    _Site(
        "X",
        "https://x.com/intent/post",
        2_000,
        lambda url, words: {"text": shortened(words, 250), "url": url},
    ),
    _Site(
        "Facebook", "https://www.facebook.com/sharer/sharer.php", 2_000, lambda url, _: {"u": url}
    ),
]


def base_url() -> str:
    if base := os.environ.get("GAMECALC_BASE_URL"):
        return base.rstrip("/")
    base = (st.context.url or links.DEFAULT_BASE_URL).rstrip("/")
    parent, _, last = base.rpartition("/")
    return parent if last in router.SCREENS and not parent.endswith("/") else base


def query_of(scenario: Scenario) -> str:
    """For the address bar. Without one, a reload takes the scenario from storage."""
    try:
        return links.url_of(scenario, base_url()).partition("?")[2]
    except LimitError:
        return ""


def page_link(address: str, label: str, query: dict[str, str] | None = None) -> None:
    """A link to another page. In an embed it opens a new tab, and leaves the frame as it is."""
    screen = router.SCREENS[address]
    if st.context.is_embedded:
        url = f"{base_url()}/{address}?{urlencode(query or {}, quote_via=quote)}".rstrip("?")
        st.link_button(label, url, icon=screen.icon, type="tertiary")
    else:
        st.page_link(screen.file, label=label, icon=screen.icon, query_params=query)


def open_in_full(url: str) -> None:
    st.link_button("Open in gamecalc", url, icon=":material/open_in_new:", type="tertiary")


def file_page_buttons(
    title: str, address: str, result: Result | None, answer: str, details: str
) -> None:
    url = f"{base_url()}/{address}"
    if st.context.is_embedded:
        open_in_full(url)
        return
    popover = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if popover.open:
        with popover, st.container(width=520):
            holds = "It opens this page without your games, which stay private."
            _ways_to_share(url, holds, f"{title}: {answer}", details)
    export_button(result)


def share_button(
    workbench: Workbench, answer: str, details: Callable[[], str], caution: str = ""
) -> None:
    popover = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=520, gap="xsmall"):
        if caution:
            warn(caution)
        scenario = workbench.scenario
        if view_picker("share:audience", _AUDIENCES, "Who it is for") == "player":
            view = View(mode="player", show=scenario.view.show)
            scenario = scenario.but(view=view, pins=(), expect={}, drafts={})
        title_and_note(workbench)
        try:
            url = links.url_of(scenario, base_url())
        except LimitError as error:
            warn(error.message)
            scenario_file_button(workbench.scenario)
            return
        title = scenario.name or workbench.calculator.title
        _ways_to_share(url, _what_it_holds(scenario), f"{title}: {answer}", details())


def title_and_note(workbench: Workbench, title_label: str = "Title") -> None:
    def edit(name: str) -> dict[str, Any]:
        return field(
            f"{workbench.calculator.name}:{title_label}:{name}",
            getattr(workbench.scenario, name),
            lambda text: workbench.change(workbench.scenario.but(**{name: text})),
        )

    scenario = workbench.scenario
    longest = max(LONGEST_NAME, len(scenario.name))
    with st.container(horizontal=True):
        st.text_input(title_label, scenario.name, longest, width=190, **edit("name"))
        st.text_input("Note", scenario.note, placeholder="Optional", **edit("note"))


def _what_it_holds(scenario: Scenario) -> str:
    words = [part for part, has in (("title", scenario.name), ("note", scenario.note)) if has]
    if scenario.view.mode:
        shown = listed([*words, "sliders", "answer", "chart"])
        return f"It shows only the {shown}. Any formula is out of sight, but is in the link."
    parts = ["every input", "the open tab with its settings", *(f"the {word}" for word in words)]
    parts += [plural(len(scenario.pins), "pin")] if scenario.pins else []
    parts += [plural(len(scenario.expect), "target")] if scenario.expect else []
    return f"It holds {listed(parts)}."


def _ways_to_share(url: str, holds: str, headline: str, details: str) -> None:
    is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    reach = " It opens only on this computer, until gamecalc is hosted." if is_local else ""
    st.caption(f"**Link.** {holds}{reach}")
    st.code(url, language=None, wrap_lines=True, height="content" if len(url) < 200 else 92)
    st.caption("**The result as text**")
    st.code(f"{headline}\n{details}\n{url}", language=None, wrap_lines=True, height=92)
    st.caption("**Embed code**, for your own site")
    source = html.escape(f"{url}{'&' if '?' in url else '?'}embed=true")
    title = html.escape(headline.partition(":")[0])
    size = f'width="100%" height="{_EMBED_HEIGHT}" style="border: 0"'
    st.code(f'<iframe src="{source}" title="{title}" {size}></iframe>', language=None)
    with st.container(horizontal=True):
        for site in _SITES:
            if len(url) <= site.longest_link:
                address = f"{site.address}?{urlencode(site.query(url, headline), quote_via=quote)}"
                st.link_button(site.name, address, icon=":material/open_in_new:", type="tertiary")


def scenario_file_button(scenario: Scenario, label: str = "Scenario file (JSON)") -> None:
    download_button(label, "scenarios.json", lambda: files.dump(Project.of(scenario)), key=label)


def export_button(result: Result | None, scenario: Scenario | None = None) -> None:
    popover = st.popover("Export", icon=":material/download:", key="export", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(gap="xxsmall"), guarded():
        if scenario:
            scenario_file_button(scenario, "These inputs and pins, to load again (JSON)")
        if result is None:
            st.caption("There is no result to export yet.")
            return
        offers: dict[str, tuple[str, Callable[[], str | bytes]]] = {
            "Workbook, with every table (XLSX)": (".xlsx", partial(export.to_xlsx, result)),
            "Everything, for programs (JSON)": (
                ".json",
                lambda: "".join(export.json_pieces(result)),
            ),
            "Results (CSV)": (".csv", lambda: csv_bytes(result.metrics_row())),
        }
        for label, (ending, make) in offers.items():
            download_button(label, result.calculator + ending, make)
        for name in result.answer.tables:
            table = result.table(name)
            file_name = f"{result.calculator}-{name}.csv"
            download_button(f"{table.title} (CSV)", file_name, partial(csv_bytes, table), name)
