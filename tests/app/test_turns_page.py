from gamecalc.catalog import CATALOG
from tests.app.driving import (
    cards,
    click,
    enter,
    html,
    open_page,
    open_tab,
    opened,
    tables,
    unescaped,
    widget,
    words,
    workbench,
)

PRESETS = CATALOG["turns"].presets


def preset(word):
    inputs = next(each for name, each in PRESETS.items() if word in name)
    return open_page("turns", **{name: str(value) for name, value in inputs.items()})


def test_the_race_form_writes_rules_and_the_sentence_tells_the_seats():
    """Each turn finishes half of the time, so the first of two wins two games in three."""
    app = enter(open_page("turns"), "slider", "Players", 2)
    enter(enter(app, "number_input", "Finish", 1), "text_input", "Move each turn", "d2 - 1")
    assert "the first of two players wins 67%" in words(app)


def test_a_threshold_is_told_in_one_sentence():
    app = preset("Pig")
    assert "20 or more" in words(app)
    assert "8.14" in cards(app).values()


def test_one_game_is_told_beside_the_reading():
    app = open_page(
        "turns",
        rules="track x = 0\neach turn\nx += 2\nif x >= 4 then end",
        **{"view.tab": "play-one-game"},
    )
    assert "How the rules were read" in html(app)
    assert {row[0] for row in next(iter(tables(app).values()))[1:]} >= {"1", "2"}


def test_rules_with_no_end_say_so_and_stay_in_their_box():
    app = open_page("turns", rules="track x = 0\neach turn\nx += 1")
    assert "end" in unescaped(app.error[0].value)
    assert app.text_area[0].value.endswith("x += 1")


def test_goal_seek_opens_on_the_fairest_head_start():
    app = open_tab(preset("A race"), "turns", "Goal seek")
    assert not app.warning
    click(app, "Apply")
    gaps = {n: CATALOG["turns"](players=4, head_start=n).metrics["seat_gap"] for n in range(5)}
    assert workbench(app, "turns")["head_start"] == min(gaps, key=gaps.get) > 0


def test_an_unfinished_form_is_not_saved_in_silence_or_overwritten_by_a_tool():
    app = enter(open_page("turns"), "text_input", "Move each turn", "2d6 - armor")
    assert "The form is unfinished" in words(opened(app, "save"))
    enter(open_tab(app, "turns", "Goal seek"), "number_input", "Goal", 5.0)
    click(app, "Apply")
    assert "Finish the form first" in app.toast[0].value
    assert widget(app, "text_input", "Move each turn").value == "2d6 - armor"
