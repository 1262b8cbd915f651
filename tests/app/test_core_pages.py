"""The three core pages say first, and by their usual names, what people come for."""

import re

from tests.app.driving import cards, enter, figure, open_page, tables, unescaped, words


def test_the_board_game_leads_with_its_score_and_rating():
    app = open_page("board_game")
    assert unescaped(app.subheader[0].value).startswith("Win probability score: 72.5")
    assert "High" in app.subheader[0].value
    assert list(cards(app).items()) == [
        ("Win probability score", "72.5"),
        ("Estimated win probability", "45.00%"),
        ("Chance at this table", "25.00%"),
        ("Fair share", "25.00%"),
    ]


def test_the_attack_has_its_outcome_its_chances_and_both_tables():
    app = open_page("attack_defense")
    assert "Success: the attack is likelier to hit than the defense is to hold" in words(app)
    assert cards(app) == {
        "Attack hit chance": "37.50%",
        "Defense success chance": "16.67%",
        "Net success probability": "37.50%",
        "Unblocked hit": "31.25%",
    }
    attack, defense = tables(app).values()
    assert attack[0] == ["Roll total", "Combinations", "Probability", "Cumulative probability"]
    assert (len(attack), defense[6]) == (17, ["7", "6", "16.67%", "58.33%"])
    assert "Failure: " in words(enter(app, "number_input", "Attack target", 18))


def test_the_attack_chart_has_the_chance_of_each_total():
    app = open_page("attack_defense", attack_dice="2")
    bars = next(trace for trace in figure(app)["data"] if trace["type"] == "bar")
    assert [round(36 * y, 9) for y in bars["y"]] == [6 - abs(x - 7) for x in bars["x"]]


def test_chess_has_all_nine_results():
    app = open_page("chess")
    row = re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", "".join(each.value for each in app.html))
    assert cards(app) | dict(row) == {
        "Rating difference": "-100",
        "Expected score": "35.99%",
        "Actual score": "100%",
        "Win rate": "60.00%",
        "Winning chance": "30.14%",
        "Losing chance": "53.61%",
        "Draw chance": "16.25%",
        "Performance rating": "1670",
        "Assessment": "Significantly better than expected",
    }


def test_chess_says_when_a_drawn_game_joined_the_series():
    assert not open_page("chess").warning
    assert "draw" in open_page("chess", result="draw").warning[0].value


def test_one_game_is_not_called_games():
    assert "1 games" not in words(open_page("chess_match", games="1"))
