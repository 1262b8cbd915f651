import math
from collections import Counter
from itertools import product

import pytest
from scipy import stats

import gamecalc


def one_game(**inputs):
    metrics = gamecalc.chess(**inputs).metrics
    return {1: metrics["win_chance"], 0: metrics["draw_chance"], -1: metrics["loss_chance"]}


def leads(games):
    chances = Counter()
    for results in product(*(game.items() for game in games)):
        chances[sum(result for result, _ in results)] += math.prod(p for _, p in results)
    return chances


@pytest.mark.parametrize("model", ["classic", "online", "over-the-board"])
@pytest.mark.parametrize(("wins", "draws"), [(0, 0), (2, 1), (3, 3), (6, 0)])
def test_the_chance_of_a_score_matches_every_series(model, wins, draws):
    found = gamecalc.chess(model=model, games=6, wins=wins, draws=draws).metrics
    chances = leads([one_game(model=model)] * 6)
    expected = sum(p for lead, p in chances.items() if lead >= 2 * wins + draws - 6)
    assert found["chance_at_least_this_score"] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("games", "lead", "color"),
    [(5, 0, "white"), (5, -2, "black"), (4, 1, "black"), (2, 3, "white"), (2, -2, "white")],
)
def test_a_match_matches_every_series(games, lead, color):
    players = {"rating": 2500, "opponent": 2560, "model": "over-the-board"}
    colors = ["white", "black"] if color == "white" else ["black", "white"]
    chances = leads([one_game(**players, color=colors[game % 2]) for game in range(games)])
    expected = [
        sum(p for n, p in chances.items() if (n + lead > 0) - (n + lead < 0) == s)
        for s in (1, 0, -1)
    ]
    result = gamecalc.chess_match(**players, games=games, lead=lead, color=color)
    assert list(result.metrics.values()) == pytest.approx(expected, abs=1e-14)
    scores = result.tables["scores"]
    assert dict(zip(scores.final_lead - lead, scores.probability, strict=True)) == pytest.approx(
        chances
    )


def test_the_performance_interval_is_wilsons():
    interval = stats.binomtest(6, 10).proportion_ci(method="wilson")
    metrics = gamecalc.chess().metrics
    expected = [1600 + 400 * math.log10(p / (1 - p)) for p in interval]
    assert [metrics["performance_low"], metrics["performance_high"]] == pytest.approx(expected)


def test_what_can_happen_never_has_a_chance_of_0_or_1():
    assert gamecalc.chess(games=10_000, wins=10_000).metrics["chance_at_least_this_score"] > 0
    match = gamecalc.chess_match(rating=4000, opponent=0, games=1_000).metrics
    assert 0 < match["match_loss"] < match["match_win"] < 1


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"wins": 0}, "series has none"),
        ({"wins": 10, "result": "draw"}, "series has none"),
        ({"wins": 10}, "held at 99%"),
        ({"model": "over-the-board"}, "under 2000"),
    ],
)
def test_notes(inputs, words):
    assert any(words in note for note in gamecalc.chess(**inputs).notes)


def test_counts_that_do_not_fit_are_errors():
    with pytest.raises(
        gamecalc.InputError, match=r"Games won \(12\) can't be more than games played \(10\)"
    ):
        gamecalc.chess(wins=12)
    with pytest.raises(gamecalc.InputError, match=r"drawn \(5\)"):
        gamecalc.chess(draws=5)
