import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.ui import router

router.enter()

st.title("gamecalc", anchor=False)
st.markdown(
    "**The odds and balance workbench for tabletop game designers.** Every calculator answers as "
    "you move its inputs, finds the numbers that reach your goal, and shares its result as a link."
)
for section, screens in router.SECTIONS.items():
    st.header(section, anchor=False)
    with st.grid(5, min_column_width=230):
        for screen in screens:
            with st.container(border=True, height="stretch", gap="xsmall"):
                st.page_link(screen.file, label=f"**{screen.title}**", icon=screen.icon)
                st.markdown(screen.question)
