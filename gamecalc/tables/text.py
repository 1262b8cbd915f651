"""From a file to its bytes, its text or its JSON."""

import codecs
import json
import os
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from gamecalc.errors import FileError, LimitError, quoted


class Limits(NamedTuple):
    megabytes: int = 500
    rows: int = 20_000_000

    def require_size(self, size: int) -> None:
        if size > self.megabytes * 2**20:
            raise LimitError(f"A file can be {self.megabytes:,} MB, and this is larger. Split it.")

    def require_rows(self, rows: int) -> None:
        if rows > self.rows:
            raise LimitError(f"A file can have {self.rows:,} rows, and this has more. Split it.")


DEFAULT_LIMITS = Limits()
Source = str | os.PathLike[str] | bytes
"""A file's path, or its contents."""

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_bytes(source: Source) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        path = Path(source)
        DEFAULT_LIMITS.require_size(path.stat().st_size)
        if path.is_file():
            return path.read_bytes()
        with path.open("rb") as stream:  # a pipe has no size to check first
            data = stream.read(DEFAULT_LIMITS.megabytes * 2**20 + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(f"Can't read {quoted(source, 200)}: {reason}. Check the path.") from None
    DEFAULT_LIMITS.require_size(len(data))
    return data


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or by the zero bytes beside ASCII letters."""
    for mark, encoding in _BOMS.items():
        if data.startswith(mark):
            return encoding
    start = data[:400]
    if len(start) >= 4:
        for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
            if high_bytes.count(0) > 0.6 * len(high_bytes) and start.count(0) < 0.6 * len(start):
                return encoding
    return None


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("gamecalc-windows", _as_windows)


def decode_narrow(data: bytes) -> str:
    """UTF-8, with whatever is not valid in it read as Windows-1252."""
    return data.decode("utf-8", "gamecalc-windows")


def decode(data: bytes) -> str:
    encoding = wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else decode_narrow(data)
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise FileError("This is not a text file or a workbook. Save it as CSV or XLSX.")
    if not text.strip():
        raise FileError("The file is empty. Check that it is the right one, and that it was saved.")
    return text


def read_json(data: bytes) -> Any:
    def refuse_constant(name: str) -> NoReturn:
        raise FileError(f"{name} is not a number that JSON allows. Write a number or null.")

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if fields.setdefault(key, value) is not value:
                raise FileError(f"{quoted(key)} is given twice in one place. Remove one.")
            if isinstance(value, str) and not value.isascii():
                fields[key] = value.encode(errors="replace").decode()
        return fields

    try:
        return json.loads(
            decode(data), parse_constant=refuse_constant, object_pairs_hook=without_repeats
        )
    except json.JSONDecodeError as error:
        raise FileError(
            f"This is not valid JSON. Line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at').removesuffix(' starting')}. "
            "Mend it there, or save the file again."
        ) from None
    except (RecursionError, ValueError):
        raise FileError(
            "This JSON nests too deeply or has too long a number. Save it again."
        ) from None
