"""Chess games as read from a file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gamecalc.tables.sheet import Skipped

MAX_RATING = 4_000


class Game(NamedTuple):
    white: str
    black: str
    white_rating: int | None
    black_rating: int | None
    white_score: float | None
    """None if the game is unfinished."""
    colors_known: bool = True


@dataclass
class Event:
    games: list[Game]
    player: str | None = None
    """In a table of results, the one whose results they are."""
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
