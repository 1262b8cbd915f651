import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.plays.example import TEMPLATE, simulated_log
from gamecalc.tables.skipped import skipped_note
from gamecalc.ui import files, layout, router, text
from gamecalc.ui.cards import cards
from gamecalc.ui.charts import board_games, figures
from gamecalc.ui.forms import play_log
from gamecalc.ui.tables import show_table
from gamecalc.ui.widgets import view_picker

router.enter()
screen = router.PLAYTEST
heading = layout.Heading(screen.title, screen.question, screen.address)
panel, results = layout.columns()

with panel:
    headers = ["game", "player", "seat", "faction", "winner", "place", "score"]
    data = files.pick_data(
        "playtest",
        simulated_log,
        "CSV, TSV, XLSX, ODS or a BG Stats export",
        headers,
        results.container(),
    )
    st.download_button(
        "Template",
        TEMPLATE,
        "playtests.csv",
        "text/csv",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )

with results:
    if data is None:
        st.info(
            "Give a row for each player of each game, with a game number and a winner, "
            "place or score."
        )
        heading.stop()
    with heading.stopping_on_faults(), panel:
        analysis = play_log.analyze(data.contents)
        result = analysis.result
        findings, notes = result.table("findings").rows, result.notes

    files.example_badge(data)
    with st.container():
        if analysis.log.skipped:
            st.warning(text.literal(skipped_note(analysis.log.skipped)), icon=":material/warning:")
    st.markdown(
        "\n\n".join(f"**{question}** {text.literal(answer)}" for question, answer in findings)
    )
    cards(
        result,
        ["games", *(["players"] if analysis.balance.players else []), "skipped", "predictability"],
    )
    size = analysis.balance.usual_size
    views = {
        name: name.title() for name in ("seats", "factions", "players") if result.table(name).rows
    }
    if views:
        view = view_picker("playtest:view", views)
        if view == "seats":
            dots, title = (
                board_games.seat_dots(result.table(view)),
                "Win rate, with its 95% interval",
            )
        else:
            dots, title = (
                board_games.fitted_dots(result.table(view), size),
                f"Fitted win chance among {size}, all else equal",
            )
        figures.draw(board_games.intervals(dots, title), f"{views[view]} against the fair share")
    text.notes(
        [
            "Unclear means that these games can't tell. It does not mean balanced.",
            *(n for n in notes if not n.startswith(("Columns used", "Skipped"))),
        ]
    )

answers = "\n".join(f"{question} {answer}" for question, answer in findings)
heading.offer(
    result,
    "a simulated example." if data.is_example else f"{result.shown('games')} games.",
    answers,
)


def tables(*names: str) -> layout.Panel:
    def panel() -> None:
        for name in names:
            show_table(result.table(name), f"playtest:{name}")

    return panel


def tested_enough() -> None:
    tables("power")()
    st.caption(
        "These allow for every seat and faction being tested at once, so they are higher than the "
        "playtest plan's, which is for one seat that you suspect in advance."
    )


def method() -> None:
    st.markdown(
        """
**Wins.** A game's result is read from its winner, else its places, else its scores. Each of k tied
winners gets 1/k of a win.

**Seats** are counted for each table size, with a 95% Wilson interval and an exact binomial test.

**Factions and players** come from one fit of player + faction + seat to the finishing orders (a
Plackett-Luce model). So a faction is not blamed for the strong player who likes it. The fit pulls
every effect toward average until the games show otherwise.

**Verdicts** allow for how many seats and factions are looked at, so at most about 5% of fair logs
get any. This matters: in 20 fair four-player games, some seat wins 40% two times in five. An
interval can therefore miss the fair share while the verdict is still unclear.

**Predictability** fits the earlier games and scores its forecasts of the later ones.

**Left out:** players who improve over time, and factions that counter each other.
"""
    )


panels = {
    "Seats": tables("seats"),
    "Factions": tables("factions"),
    "Players": tables("players"),
    "Table builder": lambda: play_log.table_builder(analysis),
    "Tested enough?": tested_enough,
}
if "versions" in result.tables:
    panels["Versions"] = tables("versions", "changes", "version_rates")
if router.arriving() and st.query_params.get("tab") == "table":
    st.session_state["playtest:tab"] = "Table builder"
layout.tabs("playtest", panels | {"Skipped rows": tables("skipped"), "How it works": method})
