"""A calculator that exists only here gets a page's every tool, with no code of its own."""

import pytest
from streamlit.testing.v1 import AppTest

from gamecalc.catalog import CATALOG
from tests.app.driving import cards, open_tab, run, widget
from tests.whatif.bakery import bakery


def bakery_page():
    from gamecalc.ui.page import CalculatorPage
    from tests.whatif.bakery import bakery

    page = CalculatorPage(bakery)
    with page.panel:
        page.widgets(*bakery.declared)
    with page.results():
        page.cards("crust")
    page.tabs({}, lambda: None)


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setitem(CATALOG, bakery.name, bakery)
    return run(AppTest.from_function(bakery_page, default_timeout=60))


@pytest.mark.parametrize("tab", ["Sweep", "Heat map", "What matters"])
def test_it_gets_the_charts_and_their_tables(app, tab):
    open_tab(app, "bakery", tab)
    assert (len(app.get("plotly_chart")), len(app.dataframe), len(app.error)) == (1, 1, 0)


def test_it_gets_goal_seek_and_comparison(app):
    widget(open_tab(app, "bakery", "Compare"), "button", "Pin these inputs").click()
    widget(open_tab(app, "bakery", "Goal seek"), "number_input", "Goal").set_value(12.0)
    widget(open_tab(app, "bakery", "Goal seek"), "button", "Apply").click()
    assert cards(open_tab(app, "bakery", "Compare")) == {"Crust": "12"}
    assert app.metric[0].delta == "+8"
    assert app.dataframe[0].value.to_numpy().tolist()[-1] == ["Flour", "3", "1"]
