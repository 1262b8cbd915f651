"""A play log, whatever file it came from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gamecalc.tables.sheet import Skipped

MAX_TABLE_SIZE = 30


class Record(NamedTuple):
    """One player in one game, as written down."""

    player: str | None = None
    seat: int | None = None
    faction: str | None = None
    score: float | None = None
    place: float | None = None
    winner: bool = False


class Entry(NamedTuple):
    player: str | None
    seat: int | None
    faction: str | None
    rank: int
    """0 for the winners. Players who tied share a rank."""
    win: float
    """1 / k for each of k winners."""


class Game(NamedTuple):
    entries: tuple[Entry, ...]
    version: str | None
    date: str
    margin: float | None
    """The winner's lead in points over the best of the others."""

    @property
    def size(self) -> int:
        return len(self.entries)


class UnusableGameError(Exception):
    """The reason why a game is skipped."""


@dataclass
class Log:
    games: list[Game] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    oddities: Counter[str] = field(default_factory=Counter)
    """What was unusual but usable, with the number of games that it applies to."""

    def add(
        self, records: Sequence[Record], version: str | None, date: str, *, lowest_wins: bool
    ) -> None:
        if len(records) < 2:
            raise UnusableGameError("Its game has only one player.")
        if len(records) > MAX_TABLE_SIZE:
            raise UnusableGameError(
                f"Its game has over {MAX_TABLE_SIZE} players. "
                "Does the game column number the games?"
            )
        sign = 1 if lowest_wins else -1
        costs = [sign * r.score for r in records if r.score is not None]
        ranks = _ranks(records, costs)
        if not any(r.winner for r in records) and {r.place == 0 for r in records} == {True, False}:
            self.oddities["a place is 0, which is taken as no place, and so as last"] += 1
        margin = None
        if len(costs) == len(records):
            best, *others = (cost for _, cost in sorted(zip(ranks, costs, strict=True)))
            margin = min(others) - best
        named = [record.player for record in records if record.player]
        if len(set(named)) < len(named):
            self.oddities["the same player has two seats, and both are counted"] += 1
        share = 1 / ranks.count(0)
        entries = tuple(
            Entry(record.player, seat, record.faction, rank, 0.0 if rank else share)
            for record, seat, rank in zip(records, self._seats(records), ranks, strict=True)
        )
        self.games.append(Game(entries, version, date, margin))

    def _seats(self, records: Sequence[Record]) -> list[int | None]:
        size = len(records)
        seats = [record.seat for record in records]
        if set(seats) == set(range(size)):
            self.oddities["the seats count from 0, and seat 0 is taken as seat 1"] += 1
            return [seat + 1 for seat in seats if seat is not None]
        known = [seat for seat in seats if seat]
        free = set(range(1, size + 1)) - set(known)
        if len(free) + len(known) != size:
            self.oddities["the seats repeat or run past the table's size, and are not used"] += 1
            return [None] * size
        last = free.pop() if len(free) == 1 else None
        return [seat or last for seat in seats]


def _ranks(records: Sequence[Record], costs: Sequence[float]) -> list[int]:
    """From the first of winner, place and score that the game has."""
    keys: Sequence[float]
    if any(record.winner for record in records):
        keys = [not record.winner for record in records]
    elif any(record.place for record in records):
        keys = [record.place or float("inf") for record in records]
        if min(keys) >= 2 and not all(record.place for record in records):
            raise UnusableGameError("Its game has some places, but not the first.")
    elif len(costs) == len(records):
        keys = costs
    elif costs:
        raise UnusableGameError("Its game has no winner or places, and a score is missing.")
    else:
        raise UnusableGameError("Its game has no winner, places or scores.")
    order = sorted(set(keys))
    return [order.index(key) for key in keys]
