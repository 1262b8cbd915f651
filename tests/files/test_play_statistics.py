import math

import numpy as np
import pytest
from scipy import optimize, stats

import gamecalc
from gamecalc.plays.balance import Balance
from gamecalc.plays.cooperative import Cooperative
from gamecalc.plays.example import simulated_log
from gamecalc.plays.log import Log, Record


def simulate(seed, games, *, faction=0.0, seat=0.0, star=0.0, favorite=False, winners_only=False):
    """Four of six players and of five factions. F0, seat 1 and P0 have the planted effects."""
    random, log = np.random.default_rng(seed), Log()
    for _ in range(games):
        players, factions = random.permutation(6)[:4], random.permutation(5)[:4]
        if favorite and 0 in players and 0 in factions and random.random() < 0.9:
            here, there = list(players).index(0), list(factions).index(0)
            factions[[here, there]] = factions[[there, here]]
        scores = star * (players == 0) + faction * (factions == 0) + random.gumbel(size=4)
        scores[0] += seat
        records = [
            Record(f"P{p}", place, f"F{f}", score, winner=winners_only and score == scores.max())
            for place, (p, f, score) in enumerate(zip(players, factions, scores, strict=True), 1)
        ]
        log.add(records, None, "", lowest_wins=False)
    return Balance(log.games)


def row_of(table, name):
    return next(row for row in table.records() if name in row.values())


@pytest.mark.parametrize(("games", "winners_only"), [(20, True), (100, False)])
def test_fair_logs_seldom_get_a_verdict(games, winners_only):
    logs = (simulate(seed, games, winners_only=winners_only) for seed in range(200))
    alarms = sum(
        set(b.seat_table()["verdict"] + b.faction_table()["verdict"]) != {"unclear"} for b in logs
    )
    assert alarms <= 10


def test_planted_effects_are_found_and_covered():
    factions = [
        row_of(simulate(seed, 250, faction=0.6).faction_table(), "F0") for seed in range(40)
    ]
    assert sum(row["verdict"] == "favored" for row in factions) >= 38
    assert sum(row["low"] <= 0.6 - 0.6 / 5 <= row["high"] for row in factions) >= 35
    seats = [simulate(seed, 150, seat=0.9).seat_table().records()[0] for seed in range(40)]
    assert sum(row["verdict"] == "favored" for row in seats) >= 38
    assert (
        sum(row["low"] <= math.exp(0.9) / (math.exp(0.9) + 3) <= row["high"] for row in seats) >= 35
    )


def test_a_faction_is_not_blamed_for_the_strong_player_who_favors_it():
    rows = [
        row_of(simulate(seed, 200, star=1.2, favorite=True).faction_table(), "F0")
        for seed in range(40)
    ]
    assert np.mean([row["rate"] for row in rows]) > 0.37
    assert sum(row["verdict"] != "unclear" for row in rows) <= 2


def test_skill_is_foreseen_and_luck_is_not():
    assert simulate(0, 400, star=2).foresight.low > 1
    assert sum(simulate(seed, 100).foresight.low > 1 for seed in range(30)) <= 1


def test_the_fit_and_its_interval_match_the_closed_form_for_two_factions():
    log = "game,faction,won\n" + "".join(f"{n},A,{n < 30}\n{n},B,{n >= 30}\n" for n in range(40))
    row = row_of(gamecalc.playtest(log.encode()).table("factions"), "A")
    prior = 1 / (2 * 0.3**2)
    gap = optimize.brentq(lambda x: 30 - 40 / (1 + math.exp(-x)) - prior * x, 0, 5)
    p = 1 / (1 + math.exp(-gap))
    margin = stats.norm.isf(0.025) / math.sqrt(40 * p * (1 - p) + prior)
    assert (row["effect"], row["high"]) == pytest.approx((gap / 2, (gap + margin) / 2), abs=1e-5)
    assert (row["rate"], row["expected"]) == (0.75, 0.5)


def test_seats_versions_and_filters(cli_json, tmp_path):
    lines = ["game,seat,score,version"]
    for game in range(120):
        first_wins, lead = (game < 56, 10 + game % 3) if game < 70 else (game < 95, 2 + game % 2)
        lines += [
            f"{game},{seat},{lead * (first_wins == (seat == 1))},v{1 + (game >= 70)}"
            for seat in (1, 2)
        ]
    (path := tmp_path / "log.csv").write_text("\n".join(lines))
    first, second = cli_json("playtest", path, "--version", "V1")["tables"]["seats"]
    assert (first["wins"], first["verdict"], second["verdict"]) == (56, "favored", "disadvantaged")
    assert (first["low"], first["high"]) == pytest.approx(
        stats.binomtest(56, 70).proportion_ci(method="wilson")
    )

    tables = cli_json("playtest", path)["tables"]
    assert tables["changes"][0]["difference"] == pytest.approx(0.5 - 0.8)
    assert tables["changes"][0]["clear"]
    assert tables["versions"][1]["low"] < 2.5 - 11 < tables["versions"][1]["high"] < 0
    assert tables["power"][0]["games_needed"] == 210
    assert tables["power"][0]["games_to_go"] == 90


def test_the_interval_for_a_change_is_newcombes():
    """His 1998 worked example: 56 of 70 against 48 of 80 differ by 0.0524 to 0.3339."""
    lines = ["game,seat,won,version"]
    for version, won, games in (("old", 48, 80), ("new", 56, 70)):
        lines += [
            f"{version}{n},{s},{(n < won) == (s == 1)},{version}"
            for n in range(games)
            for s in (1, 2)
        ]
    change = gamecalc.playtest("\n".join(lines).encode()).table("changes").records()[0]
    assert (change["low"], change["high"]) == pytest.approx((0.0524, 0.3339), abs=5e-5)


def test_a_faction_with_one_player_gets_a_caution_and_no_verdict():
    log = "game,player,faction,won\n" + "".join(
        f"{n},A,Elves,1\n{n},B,Orcs,0\n" for n in range(300)
    )
    result = gamecalc.playtest(log.encode())
    assert set(result.table("factions")["verdict"]) == {"unclear"}
    assert "cannot be told apart" in result.notes[1]


def test_a_tables_chances_add_up_to_one():
    chances = simulate(1, 200, star=1.5).strengths.win_chances(
        [("P1", "F1"), ("P0", "F2"), (None, None)]
    )
    assert sum(chances) == pytest.approx(1)
    assert max(chances) == chances[1]


def test_the_example_finds_what_was_planted_and_never_says_balanced():
    answers = " ".join(gamecalc.playtest(simulated_log().encode()).table("findings")["answer"])
    assert "seat 1 of 4 is favored" in answers
    assert '"Alchemists" is favored' in answers
    assert "balanced" not in answers


def simulate_pairs(seed, games, star):
    """Two against two, from eight players. A side's strength is its members' mean."""
    random, log = np.random.default_rng(seed), Log()
    for _ in range(games):
        sides = random.permutation(8)[:4].reshape(2, 2)
        winner = np.argmax(star * (sides == 0).mean(axis=1) + random.gumbel(size=2))
        records = [
            Record(f"P{player}", winner=bool(side == winner), team=f"T{side}")
            for side in (0, 1)
            for player in sides[side]
        ]
        log.add(records, None, "", lowest_wins=False)
    return Balance(log.games)


def test_a_strong_teammate_is_found_and_covered():
    rows = [row_of(simulate_pairs(seed, 1_500, 0.8).player_table(), "P0") for seed in range(30)]
    assert {row["expected"] for row in rows} == {0.5}
    assert sum(row["low"] > 0 for row in rows) >= 28
    assert sum(row["low"] <= 0.8 - 0.8 / 8 <= row["high"] for row in rows) >= 26


def test_the_cooperative_interval_covers_the_true_rate_and_sizes_raise_few_false_alarms():
    random, covered, alarms = np.random.default_rng(0), 0, 0
    for _ in range(200):
        log = Log()
        for won, size in zip(random.random(40) < 0.3, random.integers(2, 5, 40), strict=True):
            log.add(
                [Record(winner=bool(won))] * size, None, "", lowest_wins=False, cooperative=True
            )
        games = Cooperative(log.games)
        low, high = games.total.interval()
        covered += low <= 0.3 <= high
        alarms += not dict(games.findings())["Does the table size matter?"].startswith("Unclear")
    assert 184 <= covered <= 198
    assert alarms <= 10
