"""Scenarios of every calculator, with any view, pins and text, valid or not."""

from hypothesis import strategies as st

from gamecalc.calculator import Integer, Text
from gamecalc.catalog import CATALOG
from gamecalc.scenario.model import Pin, Scenario, View
from gamecalc.whatif.view import Band, Varied

words = st.text(max_size=12) | st.sampled_from(["a & b = c", "50% + 1", "Now", "#1?", "Łukasz"])
levels = st.floats(-1e6, 1e6)
bands = st.builds(Band, levels, st.none()) | st.lists(levels, min_size=2, max_size=2).map(
    lambda ends: Band(*sorted(ends))
)


@st.composite
def inputs(draw, calculator):
    values = dict(draw(st.sampled_from(list(calculator.presets.values()))))
    each = draw(st.sampled_from(list(calculator.declared.values())))
    if isinstance(each, Integer):
        values[each.name] = draw(st.integers(each.low - 2, each.high + 2))
    elif isinstance(each, Text):
        values[each.name] = values.get(each.name, each.default) + draw(words)
    return Scenario.of(calculator, values).inputs


def views(calculator):
    names = st.sampled_from(list(calculator.declared))
    varied = st.builds(Varied, names, st.sampled_from(["", "2..9", "9..2", "1..20:3", "4,1"]))
    parts = {
        "tab": st.sampled_from(["heat-map", "goal-seek", "method"]),
        "metric": words,
        "mode": st.just("player"),
        "show": st.dictionaries(words, words, max_size=2),
        **dict.fromkeys(("across", "down", "against"), varied),
        **dict.fromkeys(("weigh", "seek"), st.lists(varied, max_size=3).map(tuple)),
        **dict.fromkeys(("band", "goal"), bands),
    }
    return st.fixed_dictionaries({}, optional=parts).map(lambda chosen: View(**chosen))


@st.composite
def scenarios(draw):
    calculator = draw(st.sampled_from(list(CATALOG.values())))
    pins = st.builds(Pin, name=words, inputs=inputs(calculator))
    parts = {
        "name": words,
        "note": words,
        "view": views(calculator),
        "pins": st.lists(pins, max_size=2).map(tuple),
        "expect": st.dictionaries(words, bands, max_size=1),
        "drafts": st.dictionaries(words, words, max_size=1),
    }
    chosen = draw(st.fixed_dictionaries({}, optional=parts))
    return Scenario(calculator=calculator.name, inputs=draw(inputs(calculator)), **chosen)
