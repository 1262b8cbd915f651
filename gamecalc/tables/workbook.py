"""XLSX and ODS workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime

from gamecalc.errors import FileError, LimitError
from gamecalc.tables.delimited import Line
from gamecalc.tables.text import Limits

_UNPACKED_PER_PACKED = 4
_CELLS_PER_ROW = 25
_FAR_CELL = re.compile(
    rb"<(?:\w+:)?c [^>]{0,200}?\br=[\"']([A-Z]{1,3})([0-9]{1,7})[\"'][^>]{0,200}?(?<!/)>"
)
_DAMAGED = "This workbook can't be opened: it is damaged, locked or not XLSX or ODS. Save it again."


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError("This is an old or locked Excel file. Save it as XLSX, with no password.")
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes, limits: Limits) -> Iterator[tuple[str, list[Line]]]:
    from python_calamine import CalamineWorkbook

    _require_small_unpacked(data, limits)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [workbook.get_sheet_by_name(name) for name in workbook.sheet_names]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in the reader's Rust code is not an Exception
        raise FileError(_DAMAGED) from None
    for sheet in sheets:
        limits.require_rows(max(sheet.height, sheet.height * sheet.width // _CELLS_PER_ROW))
        if sheet.start is not None:
            rows = enumerate(sheet.to_python(), sheet.start[0] + 1)
            yield sheet.name, [(line, list(map(_text, row))) for line, row in rows]


def _require_small_unpacked(data: bytes, limits: Limits) -> None:
    """The reader lays out a whole sheet at once, so one far cell costs as much as a full sheet."""
    most = limits.megabytes * _UNPACKED_PER_PACKED
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most * 2**20:
                raise LimitError(
                    f"This workbook unpacks to over {most:,} MB. Save one sheet as CSV."
                )
            for name in archive.namelist():
                rows, letters = 0, b""
                for cell in _FAR_CELL.finditer(archive.read(name)):
                    rows = max(rows, int(cell[2]))
                    letters = max(letters, cell[1].rjust(3))
                columns = sum(26**i * (c - 64) for i, c in enumerate(letters.strip()[::-1]))
                if rows * columns > min(limits.rows, 2_000_000) * _CELLS_PER_ROW:
                    raise LimitError(
                        f"A sheet reaches as far as row {rows:,} and column "
                        f"{letters.strip().decode()}. "
                        "Delete the cells far from the table, or save it as CSV."
                    )
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
    ):
        raise FileError(_DAMAGED) from None


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat(" ") if isinstance(value, datetime) else str(value)
