from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamecalc
from gamecalc.recipes.d20 import d20_attack, with_d20_damage
from tests.combat import model_by_model

faces = st.lists(st.integers(-1, 5), min_size=1, max_size=3)


def endings(a_health, b_health, a_faces, b_faces, order):
    """The exact chance of each pair of final healths, and the expected rounds."""

    @cache
    def play(a, b, order):
        if a == 0 or b == 0:
            return {(a, b): 1}, 0
        after = Counter()
        for by_a, by_b in product(a_faces, b_faces):
            a_left, b_left = max(a - max(by_b, 0), 0), max(b - max(by_a, 0), 0)
            if order == "a-first" and b_left == 0:
                a_left = a
            if order == "b-first" and a_left == 0:
                b_left = b
            after[a_left, b_left] += 1
        rolls = after.total()
        moves = rolls - after.pop((a, b), 0)
        ends, rounds = Counter(), Fraction(rolls, moves)
        for state, ways in after.items():
            later, more = play(*state, order)
            ends.update({end: p * Fraction(ways, moves) for end, p in later.items()})
            rounds += more * Fraction(ways, moves)
        return ends, rounds

    fights = [
        play(a_health, b_health, each)
        for each in (["a-first", "b-first"] if order == "random" else [order])
    ]
    ends = sum(
        (Counter({end: p / len(fights) for end, p in own.items()}) for own, _ in fights), Counter()
    )
    return ends, sum(rounds for _, rounds in fights) / len(fights)


@settings(max_examples=200)
@given(
    st.integers(1, 8),
    st.integers(1, 8),
    faces,
    faces,
    st.sampled_from(["a-first", "b-first", "random", "simultaneous"]),
)
def test_it_matches_a_recursion_in_fractions(a_health, b_health, a_faces, b_faces, order):
    a_damage, b_damage = (f"d{{{', '.join(map(str, each))}}}" for each in (a_faces, b_faces))
    result = gamecalc.duel(
        a_health=a_health, b_health=b_health, a_damage=a_damage, b_damage=b_damage, order=order
    )
    if max(a_faces + b_faces) <= 0:
        assert dict(result.metrics) == {
            "a_wins": 0,
            "b_wins": 0,
            "both_fall": 0,
            "stalemate": 1,
            "rounds": None,
        }
        return
    ends, rounds = endings(a_health, b_health, a_faces, b_faces, order)
    expected = {
        "a_wins": sum(p for (a, _), p in ends.items() if a),
        "b_wins": sum(p for (_, b), p in ends.items() if b),
        "both_fall": ends[0, 0],
        "stalemate": 0,
        "rounds": rounds,
    }
    assert dict(result.metrics) == pytest.approx(
        {k: float(v) for k, v in expected.items()}, abs=1e-12
    )
    for name in ("a_wins", "b_wins", "both_fall"):
        assert (result.metrics[name] in (0, 1)) == (expected[name] in (0, 1))
    for health, a_wins, b_wins in result.table("health").rows[1:]:
        assert (a_wins, b_wins) == pytest.approx(
            (float(ends[health, 0]), float(ends[0, health])), abs=1e-12
        )
    assert sum(n * p for n, p, _ in result.table("rounds").rows) == pytest.approx(float(rounds))


def test_a_very_slow_fight_is_still_solved():
    result = gamecalc.duel(a_health=5, b_health=1_000, a_damage="d10000 == 1", b_damage="0")
    assert result.metrics["a_wins"] == 1
    assert result.metrics["rounds"] == pytest.approx(10_000_000, rel=1e-11)


def test_each_sides_constants_are_inputs():
    damage = {"a_damage": "hit = 2; hit", "b_damage": "hit = 2; hit", "a_health": 6, "b_health": 6}
    swept = gamecalc.sweep("duel", {"b.hit": [2, 3]}, metric="a_wins", **damage)
    assert list(swept["a_wins"]) == [1, 0]


@pytest.mark.parametrize("damage", ["d6 / 2", "show d6, d6", 'bands(d6, "miss", 4, 2)'])
def test_the_wrong_shape_gets_an_example_of_the_right_one(damage):
    with pytest.raises(gamecalc.InputError, match=r"B's damage .* such as 2d6 \+ 1"):
        gamecalc.duel(b_damage=damage)


@pytest.mark.parametrize("order", ["a-first", "b-first", "random", "simultaneous"])
def test_squads_match_every_way_that_their_models_can_roll(order):
    ends, rounds = model_by_model.exact((2, (0, 1, 3), 3, (1,)), (4, (0, 0, 3), 2, (1,)), order)
    a = {"a_health": 2, "a_damage": "d{0, 1, 3}", "a_count": 3}
    result = gamecalc.duel(**a, b_health=4, b_damage="d{0, 0, 3}", b_count=2, order=order)
    assert result.metrics["a_wins"] == pytest.approx(sum(p for (a, _), p in ends.items() if a))
    assert result.metrics["rounds"] == pytest.approx(rounds)
    assert result.table("health")["b_wins"][1:] == pytest.approx([ends[0, n] for n in range(1, 9)])


def test_a_squad_too_large_is_refused_with_a_size_that_would_do():
    with pytest.raises(gamecalc.InputError, match="Horde has 3,000") as raised:
        gamecalc.duel(a_name="Horde", a_count=100, a_health=30)
    assert [remedy[1:] for remedy in raised.value.remedies] == [("a_count", 33)]


def test_results_and_inputs_go_by_the_sides_names():
    result = gamecalc.duel(a_name="Hero", b_name=" Ogre ", b_damage="armor = 3; d8 - armor")
    assert result.answer.metric("b_wins").label == "Ogre wins"
    labels = {name: each.label for name, each in gamecalc.duel.inputs(result.inputs).items()}
    assert labels["b_health"] == "Ogre's health"
    assert labels["a.bonus"] == "Hero's to-hit bonus"
    assert labels["a.armor"] == "Ogre's armor"
    assert labels["b.armor"] == "Armor in Ogre's attack"
    twins = gamecalc.duel(a_name="Orc", b_name="orc")
    assert [metric.label for metric in twins.answer.metrics[:2]] == ["Orc (A) wins", "orc (B) wins"]


@pytest.mark.parametrize("typed", ["2d6, d8", "2d6 +", "d6) + (d6", "x = 2; x", "show d4, d6", ""])
def test_a_fault_in_the_damage_dice_quotes_only_what_was_typed(typed):
    with pytest.raises(gamecalc.InputError) as raised:
        with_d20_damage(d20_attack(5, 14, "d8"), typed)
    assert typed in str(raised.value)
    assert "repeat" not in str(raised.value)
