from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamecalc

sides = st.fixed_dictionaries(
    {
        "dice": st.integers(1, 3),
        "sides": st.integers(2, 4),
        "target": st.integers(1, 14),
        "modifier": st.integers(-3, 3),
        "mode": st.sampled_from(["normal", "advantage", "disadvantage"]),
    }
)


def kept_dice(side):
    rolls = product(range(1, side["sides"] + 1), repeat=side["dice"] + (side["mode"] != "normal"))
    return Counter(
        tuple(sorted(r, reverse=side["mode"] == "advantage")[: side["dice"]]) for r in rolls
    )


def succeeds(natural, side, criticals):
    if criticals and natural in (side["dice"], side["dice"] * side["sides"]):
        return natural != side["dice"]
    return natural + side["modifier"] >= side["target"]


@given(sides, sides, st.booleans())
def test_everything_matches_a_count_of_all_rolls(attack, defense, criticals):
    both = {"attack": attack, "defense": defense}
    inputs = {f"{name}_{key}": value for name, side in both.items() for key, value in side.items()}
    result = gamecalc.attack_defense(**inputs, criticals=criticals, success_face=3)

    chances = []
    for name, side in both.items():
        totals = Counter(sum(dice) for dice in kept_dice(side).elements())
        rows = [
            (t + side["modifier"], n, succeeds(t, side, criticals))
            for t, n in sorted(totals.items())
        ]
        table = result.tables[name]
        assert list(zip(table.total, table.combinations, table.succeeds, strict=True)) == rows
        assert list(table.at_most) == pytest.approx(list(table.probability.cumsum()))
        assert list(table.at_least) == pytest.approx(list(table.probability[::-1].cumsum())[::-1])
        chances.append(Fraction(sum(n for _, n, won in rows if won), totals.total()))
    hit, block = chances
    assert dict(result.metrics) == {
        "attack_hit_chance": float(hit),
        "defense_success_chance": float(block),
        "unblocked_hit_chance": float(hit * (1 - block)),
        "net_success_probability": float(hit) if hit > block else 0,
        "outcome": "Success" if hit > block else "Failure",
    }

    scores = {
        "totals": lambda dice, side: sum(dice) + side["modifier"],
        "highest": lambda dice, side: max(dice),
        "successes": lambda dice, side: sum(die >= 3 for die in dice),
    }
    for method, *found in result.table("methods").rows:
        signs = Counter()
        for (a, ways), (d, more) in product(kept_dice(attack).items(), kept_dice(defense).items()):
            margin = scores[method](a, attack) - scores[method](d, defense)
            signs[(margin > 0) - (margin < 0)] += ways * more
        assert found == [signs[sign] / signs.total() for sign in (1, 0, -1)]


def test_the_largest_pool_is_exact_and_never_shows_as_certain(cli_json):
    flags = ["--attack-dice", 20, "--attack-sides", 100, "--attack-target", 21]
    data = cli_json("attack-defense", *flags)
    assert sum(int(row["combinations"]) for row in data["tables"]["attack"]) == 10**40
    assert data["metrics"]["attack_hit_chance"] < 1
    result = gamecalc.attack_defense(
        attack_dice=20, attack_sides=100, attack_target=21, attack_mode="advantage"
    )
    assert sum(result.table("attack")["combinations"]) == 10**42
    assert result.table("attack")["combinations"][-1] == 1 + 21 * 99
    assert result.shown("attack_hit_chance") == ">99.99%"


def test_a_target_out_of_reach_is_a_note():
    result = gamecalc.attack_defense(attack_target=19)
    assert result.metrics["attack_hit_chance"] == 0
    assert "highest total is 18" in result.notes[0]
