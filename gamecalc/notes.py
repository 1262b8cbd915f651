"""What is said beside an answer."""

from enum import Enum, auto
from typing import NamedTuple

from gamecalc.errors import Remedy


class NoteKind(Enum):
    REMARK = auto()
    """Good to know."""
    WARNING = auto()
    """Changes what the answer means, as rolls cut short or games left out do."""
    READING = auto()
    """How the input was understood. A page shows this in its own way."""


class Note(NamedTuple):
    text: str
    kind: NoteKind = NoteKind.REMARK
    remedies: tuple[Remedy, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.text, *map(str, self.remedies)])


def warning(text: str, *remedies: Remedy) -> Note:
    return Note(text, NoteKind.WARNING, remedies)
