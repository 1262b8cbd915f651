"""A script that reads a workbook on standard input, and prints its cells as lines of JSON.

The workbook library lays out a whole sheet at once, and aborts its process if it can't. So it gets
a process of its own, with a cap on memory and time. Nothing of gamecalc is imported here, so that
it starts quickly.
"""

import io
import json
import sys
from datetime import datetime

DAMAGED = 3
"""The exit status for a file that is not a sound workbook."""


def main(memory: int, seconds: int, most_cells: int) -> None:
    """Each sheet is its name, and then the line and cells of each row that has any."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    data = sys.stdin.buffer.read()
    _cap(memory, seconds)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        most_cells -= sheet.height * sheet.width
        if most_cells < 0:
            raise MemoryError
        if sheet.start is None:
            continue
        print(json.dumps([about.name, []]))
        for line, row in enumerate(sheet.iter_rows(), 1):
            if row.count("") < len(row):
                print(json.dumps([line, list(map(_text, row))]))
        del sheet


def _cap(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
        if sys.platform == "linux":  # macOS does not keep to it
            caps[resource.RLIMIT_AS] = memory
        for kind, cap in caps.items():
            _, hard = resource.getrlimit(kind)
            lowest = cap if hard == resource.RLIM_INFINITY else min(cap, hard)
            resource.setrlimit(kind, (lowest, lowest))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat(" ") if isinstance(value, datetime) else str(value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except BaseException as error:  # a panic in the library's Rust code is not an Exception
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        sys.exit(DAMAGED)
