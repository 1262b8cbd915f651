import csv
import io

import openpyxl

import gamecalc
from gamecalc import export

FORMULA = 'bands(d4, "=SUM(A1)", 2, "@x", 3, "-3", 4, -3)'


def sheets(result):
    return openpyxl.load_workbook(io.BytesIO(export.to_xlsx(result)))


def test_text_never_becomes_a_formula_and_numbers_stay_numbers():
    result = gamecalc.dice_lab(FORMULA)
    rows = list(csv.reader(io.StringIO(export.to_csv(result.table("distribution")))))
    assert [row[0] for row in rows[1:]] == ["-3", "'=SUM(A1)", "'@x", "-3"]
    cells = [(cell.value, cell.data_type) for cell in sheets(result)["distribution"]["A"][1:]]
    assert cells == [(-3, "n"), ("=SUM(A1)", "s"), ("@x", "s"), ("-3", "s")]


def test_large_counts_stay_exact():
    result = gamecalc.attack_defense(attack_dice=20, attack_sides=100)
    rows = csv.DictReader(io.StringIO(export.to_csv(result.table("attack"))))
    assert sum(int(row["combinations"]) for row in rows) == 10**40
    assert sum(int(cell.value) for cell in sheets(result)["attack"]["B"][1:]) == 10**40


def test_a_workbook_has_the_inputs_metrics_tables_and_notes():
    workbook = sheets(gamecalc.attack_defense(attack_target=99))
    assert workbook.sheetnames == ["metrics", "inputs", "attack", "defense", "methods", "notes"]
    assert dict(workbook["inputs"].values)["attack_target"] == 99
    assert "out of reach" in workbook["notes"]["A3"].value


def test_fractions_past_pythons_digit_limit_are_written():
    table = gamecalc.dice_lab("repeat(6, 1000d6cs=6 == 0) == 6").table("distribution")
    assert len(table["exact"][1].partition("/")[2]) == 4_669
