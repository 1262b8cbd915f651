import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.calculators.board_game import EXPERT_BEATS_NOVICE, board_game
from gamecalc.formatting import chance, listed
from gamecalc.ui import router
from gamecalc.ui.charts import board_games, figures
from gamecalc.ui.page import CalculatorPage

BADGE_COLORS = {"Low": "red", "Moderate": "orange", "High": "blue", "Very High": "green"}

router.enter()
page = CalculatorPage(board_game)

with page.panel:
    page.presets()
    page.side_by_side("skill", "opponent_skill")
    page.widgets("complexity", "players", "luck")
    with page.advanced() as is_open:
        if is_open:
            page.side_by_side(
                "skill_weight", "alignment_weight", "competition_weight", "luck_weight"
            )

with page.results() as result:
    shown, rating = result.shown, result.metrics["rating"]
    page.answer(
        f"You win about {shown('table_win_probability')} of games at this table, where a fair "
        f"share is {shown('fair_share')}."
    )
    page.cards("table_win_probability", "fair_share", "win_probability", "score")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Rating :{BADGE_COLORS[rating]}-badge[{rating}]", width="content")
        st.page_link(
            router.PLAYTEST.file,
            label="Build a table from real playtests",
            icon=router.PLAYTEST.icon,
            query_params={"tab": "table"},
        )
    figures.draw(
        board_games.score_on_bands(result, page.pinned),
        "The score's four parts, on the rating bands",
    )
    caution = (
        "The score, its rating and the rule-of-thumb chance are a popular formula, not true odds: "
        "it gives four equal players 45% each. Design with the chance at this table."
    )
    page.notes([*result.notes, caution])


def method() -> None:
    skill, complexity, players, luck, opponents = (
        result.inputs[name] for name in ("skill", "complexity", "players", "luck", "opponent_skill")
    )
    expert = EXPERT_BEATS_NOVICE[luck]
    st.markdown(
        f"""
**The chance at this table** gives each player a strength, and shares out one win in proportion.

- At luck {luck}, an expert is taken to beat a novice {chance(expert, 0)} of the time.
  For luck 1 to 5 that is {listed(chance(each, 0) for each in EXPERT_BEATS_NOVICE.values())}.
  These five numbers are an assumption, not a measurement.
- Chance = 1 / (1 + ({players} − 1) × ({expert} / (1 − {expert})) ^ (({opponents} − {skill}) / 4))
  = **{shown("table_win_probability")}**

**The rule of thumb** is given because it is widely used.

- Competition = 5 − ({players} − 2) / 2 = {shown("competition_score")}
- Alignment = 5 − |{skill} − {complexity}| / 2 = {shown("alignment_score")}
- Score = the weighted sum of skill, alignment, competition and (6 − luck) = {shown("raw_score")},
  held within 0 to 100. With the default weights it never falls under 35.
- Chance = {skill} × (6 − {luck}) / (5 × {players}), at most 100% = {shown("win_probability")}

**Left out:** turn order, factions, alliances, and opponents of mixed skill. A playtest log measures
those.
"""
    )


page.tabs({"Table": lambda: page.tables("parts")}, method, metric="score", dials=["skill", "luck"])
