from itertools import count, product

import pytest

import gamecalc
from gamecalc import budget
from gamecalc.whatif.plane import Plane
from gamecalc.whatif.sweep import sweep
from tests.whatif.bakery import bakery


def span(calculator, name, *others, **inputs):
    values = gamecalc.sweep(calculator, [name, *others], **inputs)[name].unique()
    return values[0], values[-1], len(values)


def test_a_grid_has_a_row_for_each_combination():
    rows = sweep(bakery, {"heat": 3}, {"flour": None, "oven": None}, ["crust"]).table("sweep").rows
    assert rows == [(f, o, 9 * f + (o == "wood")) for f, o in product(range(5), ["gas", "wood"])]


def test_each_input_in_turn_leaves_out_the_advanced():
    table = sweep(bakery, {}).table("sweep")
    assert [column.name for column in table.columns] == ["input", "value", "crust", "name"]
    assert table["input"] == ["flour"] * 5 + ["heat"] * 7 + ["oven"] * 2
    assert sweep(bakery, {}, advanced=True).table("sweep")["value"][-2:] == [False, True]


def test_invalid_cells_are_null_even_when_the_current_one_is():
    result = sweep(bakery, {"strict": True, "flour": 0}, {"flour": [0, 1]})
    assert result.table("sweep").rows == [(0, None, None), (1, 4, "loaf")]
    assert "Flour is needed" in result.notes[0]
    with pytest.raises(gamecalc.InputError, match="Flour is needed"):
        sweep(bakery, {"strict": True, "flour": 0}, ["heat"])


def test_useful_spans():
    assert span("chess", "rating") == (1100, 1900, 41)
    assert span("chess", "rating", rating=3950) == (3550, 3990, 23)
    assert span("chess", "wins", draws=3) == (0, 7, 8)
    assert span("chess", "games", draws=2) == (8, 30, 23)
    assert span("attack-defense", "attack_sides") == (2, 20, 19)
    assert span("attack-defense", "attack_sides", attack_sides=30) == (2, 30, 29)
    assert span("attack-defense", "attack_target", attack_modifier=2) == (5, 20, 16)
    assert span("attack-defense", "attack_target", "attack_dice") == (1, 120, 120)
    assert span("dice", "a", formula="a = 3; a") == (0, 13, 14)
    assert span("dice", "a", formula="a = -3; a") == (-13, 0, 14)
    assert span("dice", "a", formula="a = 3 in -2..5; a") == (-2, 5, 8)


@pytest.mark.parametrize(
    "vary",
    [
        {"rating": range(10**30)},
        {"rating": count()},
        {"rating": range(400), "opponent": range(400)},
    ],
)
def test_too_many_cells_are_refused(vary):
    with pytest.raises(gamecalc.LimitError, match=r"100,000 cells.*Narrow"):
        gamecalc.sweep("chess", vary)


def test_long_runs_report_progress_and_can_be_stopped():
    class StopError(Exception):
        pass

    def stop(done):
        if done:
            raise StopError

    with pytest.raises(StopError), budget.limited(600), budget.watched(stop):
        gamecalc.sweep("chess", {"rating": range(300), "opponent": range(300)})


def test_a_band_is_outlined_along_cell_edges():
    table = sweep(bakery, {}, {"flour": [1, 2], "heat": [1, 2]}, ["crust"]).table("sweep")
    plane = Plane.of(table, bakery.declared)
    assert plane.as_table().rows == [["1", 1, 4], ["2", 2, 8]]
    corners = {(0.5, 0.5), (0.5, 1.5), (1.5, 1.5), (1.5, 0.5)}
    assert {end for edge in plane.outline(8, 9) for end in edge} == corners
    assert len(list(plane.outline(4, 8))) == 6
