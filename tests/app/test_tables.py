from streamlit.testing.v1 import AppTest

from tests.app.driving import tables


def two_columns_of_chances():
    from gamecalc.formatting import Kind
    from gamecalc.report import Column, Table
    from gamecalc.ui.tables import grid

    columns = [
        Column("a", "A", Kind.CHANCE),
        Column("b", "B", Kind.CHANCE),
        Column("c", "C", Kind.COUNT),
    ]
    grid(Table("T", columns, [(0.25, 1e-9, 6**30), (1.0, 1 - 1e-9, 1)]))


def test_a_table_never_shows_a_chance_as_certain_or_a_count_as_rounded():
    shown = tables(AppTest.from_function(two_columns_of_chances).run())["T"]
    assert shown == [["A", "B", "C"], ["25.00%", "<0.01%", str(6**30)], ["100.00%", ">99.99%", "1"]]
