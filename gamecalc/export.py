"""Results as JSON, CSV and XLSX. Large counts stay exact, and text stays text."""

import csv
import io
import json
import re
from fractions import Fraction
from typing import Any

from gamecalc.formatting import Kind, digits
from gamecalc.report import Column, Result, Table

_LOOKS_LIKE_A_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_LARGEST_IN_A_SPREADSHEET = 10**15
_LONGEST_CELL = 32_767


def _plain(value: Any, kind: Kind) -> Any:
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, tuple):
        return [_plain(part, kind) for part in value]
    return digits(value) if kind is Kind.COUNT and value is not None else value


def _plain_rows(table: Table) -> list[list[Any]]:
    kinds = [column.kind for column in table.columns]
    return [list(map(_plain, row, kinds)) for row in table.rows]


def as_data(result: Result) -> dict[str, Any]:
    tables = {}
    for name in result.tables:
        table = result.table(name)
        names = [column.name for column in table.columns]
        tables[name] = [dict(zip(names, row, strict=True)) for row in _plain_rows(table)]
    return {
        "calculator": result.calculator,
        "inputs": dict(result.inputs),
        "metrics": dict(result.metrics),
        "tables": tables,
        "notes": result.notes,
    }


def to_json(data: object) -> str:
    return json.dumps(data, allow_nan=False)


def as_text_cell(text: str) -> str:
    """Text that a spreadsheet will not run.

    >>> as_text_cell("=SUM(A1)"), as_text_cell("-3")
    ("'=SUM(A1)", '-3')
    """
    risky = _LOOKS_LIKE_A_FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text)
    return f"'{text}" if risky else text


def to_csv(table: Table, delimiter: str = ",") -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, bool | list):
            return json.dumps(value, ensure_ascii=False)
        return as_text_cell(value) if isinstance(value, str) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(cell(column.name) for column in table.columns)
    writer.writerows(map(cell, row) for row in _plain_rows(table))
    return text.getvalue()


def to_xlsx(result: Result) -> bytes:
    """A sheet for the metrics, the inputs, each table and the notes."""
    import xlsxwriter

    def listing(rows: list[Any], *names: str) -> Table:
        return Table("", [Column(name, name, Kind.TEXT) for name in names], rows)

    metrics = [(m.name, m.label, result.metrics[m.name]) for m in result.answer.metrics]
    sheets = {
        "metrics": listing(metrics, "metric", "label", "value"),
        "inputs": listing(
            [("calculator", result.calculator), *result.inputs.items()], "input", "value"
        ),
        **{name: result.table(name) for name in result.tables},
        "notes": listing([(note,) for note in (f"{result.answer.basis}.", *result.notes)], "note"),
    }
    if result.answer.main_table:  # the sheet that opens first
        sheets = {result.answer.main_table: sheets[result.answer.main_table]} | sheets
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        bold, percent = (workbook.add_format(f) for f in ({"bold": True}, {"num_format": "0.00%"}))
        for name, table in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for place, column in enumerate(table.columns):
                sheet.write_string(0, place, column.name, bold)
                sheet.set_column(place, place, 22, percent if column.kind is Kind.CHANCE else None)
            for line, row in enumerate(_plain_rows(table), 1):
                for place, value in enumerate(row):
                    _write_cell(sheet, line, place, value)
    return file.getvalue()


def _write_cell(sheet: Any, line: int, place: int, value: Any) -> None:
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, int) and abs(value) >= _LARGEST_IN_A_SPREADSHEET:
        value = digits(value)
    if isinstance(value, str):
        fits = len(value) <= _LONGEST_CELL
        sheet.write_string(line, place, value if fits else "Too long for a cell: export as CSV.")
    elif value is not None:
        sheet.write(line, place, value)
