"""The same games in each layout, saved in the ways that people save files."""

import csv
import io

import pytest

import gamecalc
from tests.files.test_play_logs import ods, xlsx

LAYOUTS = {
    "long": [
        ["Game", "Player", "Score"],
        *([1, "Zoë", 41.5], [1, "Nell", 27], [2, "Nell", 30], [2, "Ivo", 12]),
        *([3, "Ivo", 9], [3, "Zoë", 20]),
    ],
    "wide": [
        ["Player 1", "Score 1", "Player 2", "Score 2"],
        *(["Zoë", 41.5, "Nell", 27], ["Nell", 30, "Ivo", 12], ["Ivo", 9, "Zoë", 20]),
    ],
    "names": [["Game", "Zoë", "Nell", "Ivo"], [1, 41.5, 27, ""], [2, "", 30, 12], [3, 20, "", 9]],
    "winner-loser": [["Winner", "Loser"], ["Zoë", "Nell"], ["Nell", "Ivo"], ["Zoë", "Ivo"]],
}


def text(rows, **dialect):
    csv.writer(written := io.StringIO(), **dialect).writerows(rows)
    return written.getvalue()


SAVED = {
    "CSV": lambda rows: text(rows).encode(),
    "German Excel": lambda rows: text(rows, delimiter=";").replace(".", ",").encode("cp1252"),
    "Unicode text": lambda rows: text(rows, delimiter="\t").encode("utf-16"),
    "all quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "a title and a margin": lambda rows: text(
        [["Spring"], [], *(["", *r, ""] for r in rows)]
    ).encode(),
    "a total": lambda rows: text([*rows, ["Total", *[""] * (len(rows[0]) - 2), 3]]).encode(),
    "copied from a chat": lambda rows: f"```csv\n{text(rows)}```".encode(),
    "XLSX": xlsx,
    "ODS": ods,
}


def wins(result):
    return dict(result.table("players").only("player", "wins").rows)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_is_guessed_and_the_games_are_the_same(layout, saved):
    result = gamecalc.playtest(SAVED[saved](LAYOUTS[layout]))
    replay = dict(result.table("replay").rows)
    assert replay["Layout"].endswith(f"({layout})")
    assert replay["Game 1"].startswith("Zoë beat Nell")
    assert wins(result) == {"Zoë": 2, "Nell": 1, "Ivo": 0}


def test_a_layout_and_its_columns_can_be_said():
    log = b"us,them,x,y\nA,B,1,2\nB,C,5,3\n"
    columns = {"player": ["us", "them"], "score": "x,y"}
    assert wins(gamecalc.playtest(log, layout="wide", columns=columns)) == {"A": 0, "B": 2, "C": 0}
    columns = {"winner": "them", "loser": "us"}
    assert wins(gamecalc.playtest(log, columns=columns)) == {"A": 0, "B": 1, "C": 1}


def test_rounds_are_never_counted_as_players_in_silence():
    log = b"game,round,player,score\n1,1,A,9\n1,1,B,1\n1,2,A,2\n1,2,B,3\n"
    with pytest.raises(gamecalc.FileError, match="--rounds sum"):
        gamecalc.playtest(log)
    assert wins(gamecalc.playtest(log, rounds="sum")) == {"A": 1, "B": 0}
    assert wins(gamecalc.playtest(log, rounds="last")) == {"A": 0, "B": 1}


def test_each_member_of_a_winning_team_has_a_whole_win():
    result = gamecalc.playtest(b"game,player,team,won\n1,A,1,y\n1,B,1,y\n1,C,2,n\n1,D,2,n\n")
    assert wins(result) == {"A": 1, "B": 1, "C": 0, "D": 0}
    assert set(result.table("players")["expected"]) == {0.5}


def test_a_seat_column_that_was_rejected_is_not_said_to_be_missing():
    result = gamecalc.playtest(b"game,player,seat,won\n1,A,1,y\n1,B,1,n\n")
    assert 'The seats in "seat" could not be used' in result.table("findings")["answer"][0]


def test_a_list_of_players_with_one_result_may_be_cooperative():
    log = b'Players,Result\n"Ann, Bo",Won\n"Ann, Bo, Cy",Lost\n"Ann, Cy",Won\n'
    assert "speak for the first player listed" in " ".join(gamecalc.playtest(log).notes)
    assert gamecalc.playtest(log, cooperative=True).metrics["won"] == 2


def test_one_winner_who_had_the_lower_score_gets_a_note():
    log = b"P1,P2,Score 1,Score 2,Winner\nA,B,9,1,A\nA,B,2,8,B\nA,B,7,9,A\n"
    assert "In 1 of 3 games, the winner and the score disagree" in " ".join(
        gamecalc.playtest(log).notes
    )
