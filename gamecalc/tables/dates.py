"""Dates as people write them."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

_NUMERIC = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})(?![0-9])")
_HAS_YEAR = re.compile(r"[0-9]{4}|[0-9]{1,2}[ -][^\W\d]{3,9}[ -][0-9]{2}")
_SERIAL = re.compile(r"[3-6][0-9]{4}(?:\.[0-9]+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
_LONGEST = 60


def readings(cells: Iterable[str]) -> list[dict[str, datetime]]:
    """The cells that are dates: one reading, or two if nothing says whether the day comes first.

    >>> len(readings(["1/2/2031", "13/2/2031"])), len(readings(["1/2/2031"]))
    (1, 2)
    """
    distinct = {cell for cell in cells if len(cell) <= _LONGEST}
    numeric = [match for cell in distinct if (match := _NUMERIC.match(cell))]
    day_first = any(int(match[1]) > 12 for match in numeric)
    month_first = any(int(match[3]) > 12 for match in numeric)
    if day_first != month_first:
        orders = [day_first]
    elif all(match[2] == "." for match in numeric):
        orders = [True]
    else:
        orders = [True, False]
    return [{cell: date for cell in distinct if (date := _read(cell, order))} for order in orders]


def _read(cell: str, day_first: bool) -> datetime | None:
    from dateutil import parser

    if _SERIAL.fullmatch(cell):  # a spreadsheet's count of days
        return _SERIAL_ZERO + timedelta(days=float(cell))
    numeric = bool(_NUMERIC.match(cell))
    if not (numeric or _HAS_YEAR.search(cell)):
        return None
    try:
        return parser.parse(
            cell, default=_SERIAL_ZERO, dayfirst=day_first and numeric, ignoretz=True
        )
    except (ValueError, ArithmeticError):
        return None
