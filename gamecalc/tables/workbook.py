"""XLSX and ODS workbooks, read where they can't take the program with them."""

import io
import json
import subprocess
import sys
import threading
import zipfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress

from gamecalc import budget
from gamecalc.errors import FileError, LimitError
from gamecalc.tables import workbook_process
from gamecalc.tables.delimited import Line
from gamecalc.tables.text import Limits

_MEGABYTE = 2**20
_UNPACKED_PER_PACKED = 4
_LEAST_MEMORY = 220 * _MEGABYTE
_MEMORY_PER_BYTE = 3
_LEAST_SECONDS = 2
_BYTES_PER_SECOND = 2 * _MEGABYTE
_CLOCK_PER_PROCESSOR_SECOND = 10
_AT_ONCE = threading.Semaphore(2)
_DAMAGED = "This workbook can't be opened: it is damaged, locked or not XLSX or ODS. Save it again."
_TOO_LARGE = (
    "This workbook takes too much memory or time to read. "
    "Delete any cells far from the table, or save the sheet as CSV."
)


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError("This is an old or locked Excel file. Save it as XLSX, with no password.")
    return data.startswith(b"PK\x03\x04")


def read_rows(data: bytes, limits: Limits) -> Generator[tuple[str, Line], None, None]:
    """Each row of the visible sheets that has any cell, with its sheet's name."""
    unpacked = _unpacked_size(data, limits)
    memory = _LEAST_MEMORY + _MEMORY_PER_BYTE * unpacked
    seconds = _LEAST_SECONDS + unpacked // _BYTES_PER_SECOND
    room = 20 * _MEGABYTE + unpacked  # one long text can be shared by any number of cells
    sheet = ""
    with _reader(memory, seconds, limits.cells) as process:
        assert process.stdin
        assert process.stdout
        with suppress(OSError), process.stdin:  # if it has ended, its exit status says why
            process.stdin.write(data)
        while (printed := process.stdout.readline(room)).endswith(b"\n"):
            room -= len(printed)
            name_or_line, cells = json.loads(printed)
            if cells:
                yield sheet, (name_or_line, cells)
            else:
                sheet = name_or_line
        if len(printed) == room:
            raise LimitError(_TOO_LARGE)
        status = process.wait()
    if status:
        raise FileError(_DAMAGED) if status == workbook_process.DAMAGED else LimitError(_TOO_LARGE)


@contextmanager
def _reader(memory: int, seconds: int, cells: int) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-P", workbook_process.__file__, *map(str, (memory, seconds, cells))]
    while not _AT_ONCE.acquire(timeout=0.2):
        budget.progress()
    try:
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            alarm = threading.Timer(seconds * _CLOCK_PER_PROCESSOR_SECOND, process.kill)
            alarm.start()
            try:
                yield process
            finally:
                alarm.cancel()
                process.kill()
    finally:
        _AT_ONCE.release()


def _unpacked_size(data: bytes, limits: Limits) -> int:
    """As the file declares it. One that declares too little gets the tighter caps."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise FileError(_DAMAGED) from None
    most = limits.megabytes * _UNPACKED_PER_PACKED
    if size > most * _MEGABYTE:
        raise LimitError(f"This workbook unpacks to over {most:,} MB. Save one sheet as CSV.")
    return size
