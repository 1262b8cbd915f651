"""A table's values in the types that every format has."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from gamecalc.formatting import Kind, digits
from gamecalc.report import Table


def plain(value: Any, kind: Kind) -> Any:
    if isinstance(value, tuple):
        return [plain(part, kind) for part in value]
    if type(value) is Fraction:  # isinstance is slow for a class with an abstract base
        return float(value)
    return digits(value) if kind is Kind.COUNT and value is not None else value


def plain_rows(table: Table) -> Iterator[list[Any]]:
    kinds = [column.kind for column in table.columns]
    return (list(map(plain, row, kinds)) for row in table.rows)
