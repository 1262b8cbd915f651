from itertools import product

import pytest

import gamecalc


def at_table(**inputs):
    return gamecalc.board_game(**inputs).metrics["table_win_probability"]


def test_an_expert_beats_a_novice_as_often_as_is_assumed():
    found = [at_table(skill=5, opponent_skill=1, players=2, luck=luck) for luck in range(1, 6)]
    assert found == pytest.approx([0.99, 0.92, 0.80, 0.68, 0.55])


def test_both_sides_of_a_two_player_game_add_up_to_one():
    for a, b, luck in product(range(1, 6), repeat=3):
        chances = [
            at_table(skill=x, opponent_skill=y, players=2, luck=luck) for x, y in ((a, b), (b, a))
        ]
        assert sum(chances) == pytest.approx(1)


def test_the_default_score_never_falls_under_35():
    swept = gamecalc.sweep("board-game", ["skill", "complexity", "players", "luck"])
    assert swept["score"].min() == 35


@pytest.mark.parametrize(
    ("skill", "weight", "rating"),
    [(4, 6, "Low"), (5, 5, "Moderate"), (5, 9, "Moderate"), (5, 10, "High")],
)
def test_a_band_starts_at_its_number(skill, weight, rating):
    others = dict.fromkeys(["alignment_weight", "competition_weight", "luck_weight"], 0)
    assert (
        gamecalc.board_game(skill=skill, skill_weight=weight, **others).metrics["rating"] == rating
    )


def test_caps_get_notes():
    result = gamecalc.board_game(skill=5, players=2, luck=1, skill_weight=10)
    assert (result.metrics["raw_score"], result.metrics["score"]) == (117.5, 100)
    assert len(result.notes) == 2
    assert not gamecalc.board_game().notes
