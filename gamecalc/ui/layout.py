"""What all pages have in common: the heading, the two columns, the answer and the tabs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gamecalc.report import Result
from gamecalc.ui import share
from gamecalc.ui.text import literal
from gamecalc.ui.work import guarded

Panel = Callable[[], None]


class Heading:
    """The title, with room beside it for buttons that are filled in once there is a result."""

    def __init__(self, title: str, question: str, address: str) -> None:
        self.title, self.address = title, address
        with st.container(
            horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
        ):
            with st.container(gap=None, width="content"):
                st.title(title, anchor=False)
                st.caption(question)
            self._actions = st.container(
                horizontal=True, width="content", vertical_alignment="center"
            )

    def offer(self, result: Result | None, answer: str, details: str, query: str = "") -> None:
        """Without a query, the page's data is a file, which no link can carry."""
        url = share.page_url(self.address, query)
        with self._actions:
            if st.context.is_embedded:
                st.link_button("Open in gamecalc", url, icon=":material/open_in_new:")
                return
            caution = "" if query else "It opens this page without your file, which stays private."
            text = f"{self.title}: {answer}\n{details}".strip()
            share.share_button(self.title, url, answer, text, caution)
            share.export_button(result)
        if query:
            share.keep_in_address_bar(query)

    def stop(self) -> NoReturn:
        """End a page that has no result to show."""
        self.offer(None, "", "")
        st.stop()

    @contextmanager
    def stopping_on_faults(self) -> Iterator[None]:
        with guarded():
            yield
            return
        self.stop()


def columns() -> tuple[DeltaGenerator, DeltaGenerator]:
    """The bordered panel for inputs, and the room for results."""
    left, right = st.columns([1, 2], gap="medium")
    return left.container(border=True), right


def sentence(text: str) -> None:
    st.subheader(literal(text), anchor=False)


def figures_as_text(result: Result) -> str:
    lines = [f"{metric.label}: {result.shown(metric.name)}" for metric in result.answer.metrics]
    return "\n".join([*lines, f"{result.answer.basis}."])


def tabs(key: str, panels: Mapping[str, Panel]) -> None:
    """Only the open tab is computed and drawn. An embed has none."""
    if st.context.is_embedded:
        return
    containers = st.tabs(list(panels), key=f"{key}:tab", on_change="rerun")
    for container, panel in zip(containers, panels.values(), strict=True):
        if container.open:
            with container, guarded():
                panel()
