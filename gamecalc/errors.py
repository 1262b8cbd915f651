"""What goes wrong with bad input. Every message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class GamecalcError(Exception):
    """The base of every error that gamecalc raises on purpose."""


class InputError(GamecalcError):
    """A value that is not allowed, alone or beside the other inputs."""

    def __init__(self, message: str, input: str | None = None) -> None:
        super().__init__(message)
        self.input = input
        """The name of the input at fault, where there is one."""


class FileError(GamecalcError):
    """A file that cannot be read."""


class LimitError(GamecalcError):
    """A request past a size limit or the work budget."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint to add to a message about a misspelled word, or nothing.

    >>> suggest("bonsu", ["bonus", "armor"])
    ' Did you mean bonus?'
    """
    close = get_close_matches(word[:100], list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def quoted(value: object, limit: int = 40) -> str:
    """A user's value, short enough to repeat in a message."""
    if isinstance(value, int) and abs(value) >= 10**limit:
        return "a number that large"
    text = str(value)
    return f'"{text[:limit]}…"' if len(text) > limit else f'"{text}"'
