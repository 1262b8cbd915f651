"""Writing to standard output and standard error, which may be narrow, full or closed."""

import errno
import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from gamecalc import budget

# Control and direction characters in a user's text could rewrite what the terminal shows.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def echo(text: str, *, err: bool = False) -> None:
    if err:
        _tell(_printable(text + "\n"))
    else:
        write([text, "\n"])


def write(pieces: Iterable[str], *, utf8: bool = False) -> None:
    """Print each piece as it is made, in the system's encoding unless `utf8`."""
    stream: TextIO | None = sys.stdout
    if stream is None:
        raise OSError(errno.EBADF, "It is closed")
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8" if utf8 else None, errors="backslashreplace")
    stream.writelines(map(_printable, pieces))
    stream.flush()


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def _tell(text: str) -> None:
    """If standard error fails there is nowhere to say so, and the work goes on."""
    stream: TextIO | None = sys.stderr
    if stream is None or stream.closed:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        abandon(stream)


def abandon(stream: TextIO | None) -> None:
    """Drop what could not be written, or Python would try again as it exits and complain."""
    if stream is not None:
        with suppress(OSError):
            stream.close()


@contextmanager
def progress_on_terminal() -> Iterator[None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return

    def report(done: float | None) -> None:
        _tell(f"\rWorking... {'' if done is None else f'{done:.0%}':4}\r")

    try:
        with budget.watched(report):
            yield
    finally:
        _tell(f"\r{' ' * 16}\r")
