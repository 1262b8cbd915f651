import json

import pytest

from gamecalc import FileError
from gamecalc.scenario import files
from tests.known import DATA

FORMAT_1 = DATA / "scenarios_format_1.json"


def document(**changes):
    scenario = {
        "name": "Knight",
        "calculator": "attack-defense",
        "inputs": {"attack_dice": 2, "attack_target": 8},
    }
    return json.dumps({"format": 1, "scenarios": [scenario | changes]})


def test_the_format_1_file_always_loads_and_passes(cli):
    """Never edit this file: users have ones like it."""
    done = cli("run", FORMAT_1)
    assert done.exit_code == 0
    assert done.stdout.endswith("17 of 17 expectations met.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_any_usual_encoding_loads(encoding):
    assert files.load(FORMAT_1.read_text().encode(encoding)) == files.load(FORMAT_1.read_bytes())


def test_a_result_outside_its_range_fails_the_run(cli, tmp_path):
    path = tmp_path / "balance.json"
    path.write_text(
        document(expect={"attack_hit_chance": [0.5, 0.6], "defense_success_chance": [None, 0.2]})
    )
    done = cli("run", path)
    assert done.exit_code == 1
    assert "FAILED Knight: attack_hit_chance is 41.67%, expected 50.00% to 60.00%" in done.stdout
    done = cli("run", path, "--json")
    assert done.exit_code == 1
    assert [miss["metric"] for miss in json.loads(done.stdout)[0]["failures"]] == [
        "attack_hit_chance"
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ('{"format": 1,\n "scenarios": [}', "Line 2"),
        ("[]", "not a scenario file"),
        ('{"format": 2}', "format 2, which is newer"),
        ('{"format": 1, "scenarios": []}', "must list"),
        ('{"format": 1, "format": 3}', "twice"),
        ("[" * 200_000, "nests too deeply"),
        (document(calculator="chees"), "Did you mean chess?"),
        (document(inputs={"attack_dice": 99}), 'Scenario 1 ("Knight"): Attack dice must be'),
        (document(expects={}), "Did you mean expect?"),
        (document(expect={"attack_hit_chance": [0.6, 0.4]}), "lowest first"),
        (document(expect={"attack_hit_chance": [float("nan"), 1]}), "NaN"),
        (document(expect={"hit": [0, 1]}), 'no metric "hit"'),
        (document(expect={"outcome": [0, 1]}), "not a number"),
    ],
    ids=range(14),
)
def test_a_broken_file_gets_a_message_naming_the_fault(text, words):
    with pytest.raises(FileError) as raised:
        files.load(text.encode())[0].run()
    assert words in str(raised.value)
