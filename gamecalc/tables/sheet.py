"""A table of text cells under its header, from any kind of file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gamecalc import budget
from gamecalc.errors import FileError, quoted, suggest
from gamecalc.tables import delimited, workbook
from gamecalc.tables.delimited import Line
from gamecalc.tables.text import Limits, decode

MAX_COLUMNS = 1_000
_ROWS_SEARCHED_FOR_HEADER = 30
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_PLAIN: dict[int, int | None] = {wide: wide - 0xFEE0 for wide in _FULL_WIDTH}
_PLAIN |= dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


class Skipped(NamedTuple):
    line: int
    reason: str


@dataclass(frozen=True)
class Sheet:
    headers: list[str]
    """Each is different: a blank or repeated one is named after its place."""
    rows: list[Line]
    skipped: list[Skipped]
    notes: list[str]
    decimal_commas: bool
    """Whether it was saved where 1,5 is one and a half, as semicolons between cells suggest."""

    def column(self, header: str) -> int:
        for spelled in (lambda text: text), str.casefold, words:
            for place, own in enumerate(self.headers):
                if spelled(own) == spelled(tidy(header)):
                    return place
        raise FileError(
            f"There is no column {quoted(header)}.{suggest(header, self.headers)} "
            f"The columns are: {', '.join(self.headers[:30])}."
        )


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_PLAIN)
    return " ".join(cell.split())


def words(header: str) -> tuple[str, ...]:
    """
    >>> words("gameNum"), words(" P1_Score "), words("Game #")
    (('game', 'num'), ('p', '1', 'score'), ('game', '#'))
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])
    return tuple(re.findall(r"[^\W\d_]+|[0-9]+|#", spaced.casefold()))


def read_sheet(
    data: bytes,
    limits: Limits,
    is_known: Callable[[str], bool],
    headerless: Callable[[list[str]], Sequence[str] | None] = lambda cells: None,
) -> Sheet:
    """The header is the early row with the most headers that `is_known` accepts.

    Where there is none, `headerless` may supply headers that suit the first row.
    """
    limits.require_size(len(data))
    known = lru_cache(maxsize=None)(is_known)

    def headings(cells: list[str]) -> int:
        return len({cell for cell in cells[:MAX_COLUMNS] if known(cell)})

    def best_of(lines: list[Line]) -> int:
        return max((headings(cells) for _, cells in lines[:_ROWS_SEARCHED_FOR_HEADER]), default=-1)

    notes = []
    delimiter = None
    if workbook.is_workbook(data):
        sheets = {name: _filled(rows, limits) for name, rows in workbook.read_sheets(data, limits)}
        name = max(sheets, key=lambda name: best_of(sheets[name]), default="")
        lines = sheets.get(name, [])
        if sum(map(bool, sheets.values())) > 1:
            notes.append(f"Only the sheet {quoted(name)} was read.")
    else:
        delimiter, records = delimited.read_lines(decode(data), headings)
        lines = _filled(records, limits)
    if not lines:
        raise FileError("The table has no cells. Check that it is the right file.")

    early = [cells for _, cells in lines[:_ROWS_SEARCHED_FOR_HEADER]]
    if best_of(lines) > 1:
        header = max(early, key=headings)
    elif not best_of(lines) and (supplied := headerless(early[0])):
        return _under(list(supplied), lines, notes, delimiter)
    else:
        header = max(early, key=lambda cells: (headings(cells), sum(map(bool, cells))))
    place = early.index(header)
    if place:
        notes.append(
            f"The header is on line {lines[place][0]}. What is above it is taken as a title."
        )
    return _under(header, lines[place + 1 :], notes, delimiter)


def _filled(lines: Iterable[Line], limits: Limits) -> list[Line]:
    filled = []
    tidied = lru_cache(maxsize=50_000)(tidy)  # also lets equal cells share one string
    for line, cells in lines:
        if any(tidy_cells := [tidied(cell) for cell in cells]):
            filled.append((line, tidy_cells))
            if len(filled) % 1_000 == 0:
                limits.require_rows(len(filled) - 1)
                budget.progress()
    limits.require_rows(len(filled) - 1)
    return filled


def _under(header: list[str], lines: list[Line], notes: list[str], delimiter: str | None) -> Sheet:
    width = len(header)
    if width > MAX_COLUMNS:
        raise FileError(f"A table can have {MAX_COLUMNS:,} columns. Delete those not needed.")
    rows, skipped = [], []
    for line, cells in lines:
        if any(cells[width:]):
            raise FileError(
                f"Line {line} has {len(cells)} cells, and the header has {width}. Put quotes "
                "around a name or number that holds a comma, or give every column a header."
            )
        cells += [""] * (width - len(cells))
        if cells[:width] == header:
            skipped.append(Skipped(line, "It repeats the header."))
        else:
            rows.append((line, cells))
    seen: Counter[str] = Counter()
    headers = []
    for place, name in enumerate(header, 1):
        seen[name.casefold()] += 1
        unique = name and seen[name.casefold()] == 1
        headers.append(name if unique else f"{name} (column {place})".strip())
    return Sheet(headers, rows, skipped, notes, decimal_commas=delimiter == ";")
