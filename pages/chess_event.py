import streamlit as st

import gamecalc  # noqa: F401 (see router.enter)
from gamecalc.formatting import plural
from gamecalc.ratings.example import simulated_pgn
from gamecalc.ui import files, layout, router, text
from gamecalc.ui.cards import cards
from gamecalc.ui.charts import chess as charts
from gamecalc.ui.charts import figures
from gamecalc.ui.forms import tournament
from gamecalc.ui.tables import relabeled, show_table
from gamecalc.ui.widgets import view_picker

router.enter()
screen = router.CHESS_EVENT
heading = layout.Heading(screen.title, screen.question, screen.address)
panel, results = layout.columns()

with panel:
    headers = ["opponent rating", "result", "color"]
    data = files.pick_data(
        "event", simulated_pgn, "PGN, or a table of results", headers, results.container()
    )

with results:
    if data is None:
        st.info(
            "Give PGN, or a row for each game with the opponent's rating and your "
            "result: 1, 0.5 or 0."
        )
        heading.stop()
    with heading.stopping_on_faults(), panel:
        event, result = tournament.analyze(data.contents)

    shown = result.shown
    files.example_badge(data)
    if result.metrics.get("rated_games"):
        answer = f"{result.inputs['player']} scored {shown('score')} of {shown('rated_games')}"
        if result.metrics["expected_score"] is not None:
            answer += f" where {shown('expected_score')} was expected"
        answer += f", a performance of {shown('performance_fide')}."
        layout.sentence(answer)
        cards(
            result,
            ["performance_fide", "performance_logistic", "performance_exact", "rating_change"],
        )
        figures.draw(
            charts.game_by_game(result.table("games")), "Points scored and expected, game by game"
        )
    else:
        answer = "There are no finished games against rated opponents to review."
        layout.sentence(answer)
        cards(result, ["games", "white_wins", "draws", "black_wins"])
    counts = (
        f"The file has {plural(result.metrics['games'], 'game')}, "
        f"{shown('unfinished')} of them unfinished."
    )
    if result.metrics["white_wins"] is not None:
        counts += (
            f" White won {shown('white_wins')}, Black won {shown('black_wins')}, "
            f"and {shown('draws')} were drawn."
        )
    text.notes([counts, *result.notes])

heading.offer(
    result, f"(simulated) {answer}" if data.is_example else answer, layout.figures_as_text(result)
)


def table(name: str) -> layout.Panel:
    return lambda: show_table(result.table(name), f"chess-event:{name}")


def calibration() -> None:
    if "calibration" not in result.tables:
        st.info(
            "With 100 or more finished games between rated players, "
            "this checks each model against them."
        )
        return
    checked = tournament.fitted(event) if st.toggle("Fit a model to these games") else result
    outcome = view_picker(
        "event:outcome", {"draw": "Draws", "win": "White wins", "loss": "Black wins"}
    )
    figure = charts.calibration(checked.table("calibration"), outcome)
    figures.draw(figure, "Real results against each model's, by rating gap")
    models = checked.table("models")
    show_table(models, "chess-event:models", shown=relabeled(models, charts.SOURCE_LABELS))
    st.caption(
        "Lower log-loss is better, and guessing a third each gives 1.099. A model fitted to this "
        "file is scored on the games that it was fitted to, which flatters it."
    )
    if "fit" in checked.tables:
        show_table(checked.table("fit"), "chess-event:fit")


def method() -> None:
    st.markdown(
        """
A player's figures are over finished games against rated opponents. The three performance ratings
answer the same question in different ways, and so differ.

- **FIDE:** the average opponent, plus FIDE's table for the score rounded to a whole percent.
- **Logistic:** the average opponent, plus 400 × log10(p / (1 − p)) for the score rate p.
- **Exact:** the rating whose expected scores against these opponents add up to the score.

**The rating change** is K × (score − expected score), by FIDE's table. A gap over 400 counts as 400
for a player under 2650, and K times the games may not exceed 700. It is an estimate, since FIDE
rates a whole month at once and then rounds.
"""
    )


own = {"Games": "games", "Standings": "players", "Skipped rows": "skipped"}
panels = {label: table(name) for label, name in own.items() if name in result.tables}
layout.tabs("chess-event", panels | {"Calibration": calibration, "How it works": method})
