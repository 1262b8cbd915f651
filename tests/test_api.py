import math

import pytest

import gamecalc

LOG = b"game,player,won,version\n1,A,1,1.9\n1,B,0,1.9\n2,A,1,2\n2,B,0,2\n"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gamecalc.calculate(None), "must be text"),
        (lambda: gamecalc.sweep("risk", vary=5), "a name or a list"),
        (lambda: gamecalc.seek("risk", "attacker_wins", "attackers", target="x"), "target"),
        (lambda: gamecalc.odds("d6").at_least("3"), "Give a number"),
        (lambda: gamecalc.odds("d6").at_most(math.nan), "Give a number"),
        (lambda: gamecalc.playtest(5), "a path, bytes or an open file"),
        (lambda: gamecalc.playtest(LOG, columns=["seat"]), "columns"),
        (lambda: gamecalc.chess_event(b"1700 1", k="20"), "whole number"),
    ],
    ids=range(8),
)
def test_an_argument_of_the_wrong_kind_is_an_input_error(call, words):
    with pytest.raises(gamecalc.InputError, match=words):
        call()


def test_a_version_may_be_given_as_a_number():
    assert gamecalc.playtest(LOG, version=1.9).metrics["games"] == 1
