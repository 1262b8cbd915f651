import math
from itertools import accumulate

import pytest

import gamecalc


def power(games, fair, true):
    def chances(rate):
        return [math.comb(games, k) * rate**k * (1 - rate) ** (games - k) for k in range(games + 1)]

    below, above = accumulate(chances(fair)), list(accumulate(chances(fair)[::-1]))[::-1]
    tails = zip(chances(true), below, above, strict=True)
    return sum(chance for chance, *both in tails if min(both) <= 0.025)


@pytest.mark.parametrize(
    ("players", "percent", "games"), [(2, 60, 210), (4, 35, 174), (3, 45, 146)]
)
def test_published_answers(players, percent, games):
    assert (
        gamecalc.playtest_plan(players=players, suspected_percent=percent).metrics["games_needed"]
        == games
    )


@pytest.mark.parametrize(
    ("players", "percent"), [(2, 99), (2, 25), (8, 1), (8, 99), (5, 8), (6, 40)]
)
def test_power_is_kept_from_the_answer_on(players, percent):
    last_miss = max(
        (n for n in range(1, 200) if power(n, 1 / players, percent / 100) < 0.8), default=0
    )
    found = gamecalc.playtest_plan(players=players, suspected_percent=percent).metrics[
        "games_needed"
    ]
    assert found == last_miss + 1


def test_the_fair_share_has_no_answer():
    result = gamecalc.playtest_plan(players=5, suspected_percent=20)
    assert result.metrics["games_needed"] is None
    assert "fair share" in result.notes[0]
