from urllib.parse import parse_qsl, urlsplit

import pytest

from gamecalc import duel
from gamecalc.recipes.d20 import d20_attack
from gamecalc.scenario.links import url_of
from tests.app.driving import (
    cards,
    click,
    enter,
    figure,
    open_page,
    open_tab,
    run,
    unescaped,
    widget,
    words,
    workbench,
)

CUSTOM = "(d20 >= 12) * (2d6 + 2)"


def values(app, kind, label):
    return [each.value for each in app.get(kind) if unescaped(each.label) == label]


def reloaded(app):
    address = url_of(workbench(app, "duel").scenario, "")
    return open_page("duel", **dict(parse_qsl(urlsplit(address).query)))


def test_the_form_writes_the_attack_and_each_armor_stands_with_its_owner():
    app = enter(open_page("duel"), "number_input", "B's armor", 19)
    enter(enter(app, "number_input", "To-hit bonus", 2), "text_input", "Damage dice", "3d6")
    attack = d20_attack(2, 19, "3d6")
    assert cards(app)["A wins"] == duel(a_damage=attack).shown("a_wins")
    enter(app, "toggle", "As a formula", True)
    assert values(app, "text_area", "A's damage") == [attack]
    enter(app, "text_area", "A's damage", d20_attack(9, 11, "d4"))
    enter(app, "toggle", "As a formula", False)
    assert values(app, "number_input", "B's armor") == [11]
    assert values(app, "text_input", "Damage dice") == ["d4", "2d6 + 3"]


def test_a_reload_during_a_typo_keeps_both_fighters_numbers():
    app = enter(open_page("duel"), "number_input", "B's armor", 19)
    enter(enter(app, "number_input", "B's health", 50), "toggle", "As a formula", True)
    attack = d20_attack(6, 19, "d8 + 4")
    enter(app, "text_area", "A's damage", attack + " +")
    app = reloaded(enter(app, "number_input", "A's armor", 11))
    assert app.error
    assert values(app, "number_input", "A's armor") == [11]
    assert values(app, "text_area", "A's damage") == [attack + " +"]
    expected = duel(a_damage=attack, b_damage=d20_attack(4, 11, "2d6 + 3"), b_health=50)
    assert cards(enter(app, "text_area", "A's damage", attack))["A wins"] == expected.shown(
        "a_wins"
    )


def test_leaving_the_formula_keeps_a_custom_attack_until_asked():
    app = enter(open_page("duel", a_damage=CUSTOM), "toggle", "As a formula", False)
    assert values(app, "text_area", "A's damage") == [CUSTOM]
    assert "can't show this attack" in words(app)
    assert len(values(click(app, "Replace it with a d20 attack"), "text_input", "Damage dice")) == 2
    assert values(click(app, "Undo"), "text_area", "A's damage") == [CUSTOM]


def test_the_what_if_tabs_name_each_armor_by_its_owner():
    app = open_tab(open_page("duel", a_name="Hero", b_name="Boss"), "duel", "Sweep")
    for name, label, slope in (("a.armor", "Boss's armor", -1), ("b.armor", "Hero's armor", 1)):
        chart = figure(enter(app, "selectbox", "Against", name))
        assert chart["layout"]["xaxis"]["title"]["text"] == label
        hero_wins = chart["data"][0]["y"]
        assert slope * (hero_wins[-1] - hero_wins[0]) > 0.3


@pytest.mark.parametrize(
    "typo", ["2d6 +", "2d6, d8", "d6) + (d8", "d6 / 0", "d0", "d6 / 2", '"big"', "x = 2; x", ""]
)
def test_a_typo_in_the_dice_keeps_the_form_and_quotes_only_itself(typo):
    app = open_page("duel")
    before = cards(app)
    app = reloaded(enter(app, "text_input", "Damage dice", typo))
    assert values(app, "text_input", "Damage dice") == [typo, "2d6 + 3"]
    assert unescaped(app.error[0].value).startswith("Damage dice: ")
    said = words(app) + "".join(code.value for code in app.code)
    assert not [part for part in ("repeat", "max(0", "armor") if part in said]
    assert cards(app) == before
    assert 'still for "d8 + 4"' in said
    enter(app, "text_input", "Damage dice", "d8 + 4")
    assert not [*app.error, *app.warning]


def test_the_higher_of_two_rolls_is_not_shown_as_damage_dice():
    app = open_page("duel", a_damage=d20_attack(6, 14, "2d6, d8"))
    assert "max(0, 2d6, d8)" in widget(app, "text_area", "A's damage").value


def test_names_and_squads_reach_the_answer_and_the_chart():
    app = open_page("duel", a_damage="1", b_damage="1", a_health="1", b_health="5")
    enter(app, "text_input", "A's name", "*Rats*")
    widget(app, "number_input", "*Rats*'s models").set_value(3)
    # Three rats deal 3, and then the two that are left deal the rest.
    assert "*Rats* wins 100% of fights and B wins 0%, in about 2 rounds." in words(run(app))
    rats = figure(app)["data"][0]
    assert (rats["name"], rats["x"][rats["y"].index(1)]) == ("*Rats* wins", 2)


def test_a_player_sees_no_formula():
    app = open_page("duel", a_damage="d6! + 4d6k3", **{"view.mode": "player"})
    assert not [*app.text_area, *app.text_input, *app.code]
    assert "4d6" not in words(app)
    assert values(app, "slider", "A's armor") == [16]
