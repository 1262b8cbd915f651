import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamecalc
from gamecalc.scenario import links
from tests.known import known


@pytest.mark.parametrize("case", known("links_version_1"), ids=lambda case: case["link"][20:34])
def test_version_1_links_always_give_the_same_results(case, cli_json):
    """Never edit these links: users have ones like them."""
    (result,) = cli_json("run", case["link"])
    assert {name: result["metrics"][name] for name in case["metrics"]} == pytest.approx(
        case["metrics"], abs=1e-9
    )
    assert not links.open_link(case["link"])[1].warnings


def test_a_link_holds_the_version_and_every_input(cli):
    link = cli(
        "link", "chess-match", "--lead", -1, "--base-url", "https://example.org/odds/"
    ).stdout
    assert link == (
        "https://example.org/odds/chess_match?v=1&rating=2780&opponent=2730&games=14&lead=-1"
        "&model=over-the-board&color=white\n"
    )


@given(st.text(max_size=40))
def test_any_text_survives_a_link(comment):
    values = gamecalc.dice_lab.validate({"formula": f"d6 + 1 #{comment.replace(chr(10), '')}"})
    assert links.open_link(links.link(gamecalc.dice_lab, values, ""))[1].values == values


def test_unusable_values_are_named_and_the_rest_applies(cli):
    link = (
        "http://localhost/chess?rating=abc&opponent=1800&wins=99999&ratng=5&utm_source=x&embed=true"
    )
    values, warnings = links.open_link(link)[1]
    assert values == {"opponent": 1800}
    assert [warning.split('"')[1] for warning in warnings] == ["rating", "wins", "ratng"]
    done = cli("run", link)
    assert done.exit_code == 0
    assert "abc" in done.stderr


def test_a_newer_version_is_named_and_a_broken_formula_is_kept():
    values, (warning,) = links.open_link("/dice?v=2&formula=2d6%2B&bonus=1")[1]
    assert values == {"formula": "2d6+"}
    assert 'version "2"' in warning
