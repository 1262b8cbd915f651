import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from gamecalc.ui import hosting
from gamecalc.ui.hosting import Places


class House:
    def __init__(self):
        self.connected, self.now = set("abcd"), 0
        self.places = Places(self.connected.__contains__, lambda: self.now)


@pytest.fixture
def house():
    return House()


def test_one_who_leaves_frees_one_place(house):
    assert [house.places.take(visitor, 2) for visitor in "abca"] == [True, True, False, True]
    house.connected.remove("a")
    assert [house.places.take(visitor, 2) for visitor in "cd"] == [True, False]


def test_those_waiting_give_a_reload_its_moment(house):
    house.places.take("a", 1)
    house.connected.remove("a")
    assert not house.places.take("b", 1, waiting=True)
    assert house.places.take("c", 1)
    house.connected.remove("c")
    assert not house.places.take("b", 1, waiting=True)
    house.now += 6
    assert house.places.take("b", 1, waiting=True)


def faulty_page():
    from gamecalc.ui import hosting

    hosting.admit()
    raise ValueError(__file__)


def test_no_server_path_shows_on_a_host_that_turns_details_on():
    st.set_option("client.showErrorDetails", False)  # as Community Cloud does
    (fault,) = AppTest.from_function(faulty_page).run().exception
    assert fault.stack_trace == []
    assert "/" not in fault.message


def plain_page():
    import streamlit as st

    from gamecalc.ui import hosting

    hosting.admit()
    st.title("Odds")


def test_a_full_house_stops_a_newcomer_but_not_one_who_was_in(monkeypatch):
    monkeypatch.setenv("GAMECALC_MAX_VISITORS", "1")
    monkeypatch.setattr(hosting, "_places", Places(lambda visitor: True))
    regular = AppTest.from_function(plain_page).run()

    full = Places(lambda visitor: True)
    full.keep("someone who came while the regular was offline")
    monkeypatch.setattr(hosting, "_places", full)
    newcomer = AppTest.from_function(plain_page).run()
    assert [title.value for title in newcomer.title] == ["Every seat at the table is taken"]
    assert regular.run().title[0].value == "Odds"

    monkeypatch.setenv("GAMECALC_MAX_VISITORS", "0")
    assert newcomer.run().title[0].value == "Odds"
