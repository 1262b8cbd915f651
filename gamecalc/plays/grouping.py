"""Which rows of a table make one game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from gamecalc.notes import Note, warning
from gamecalc.plays.log import Log
from gamecalc.plays.options import ROUND_REMEDIES, Options, use_column
from gamecalc.plays.rows import Rows
from gamecalc.tables import dates
from gamecalc.tables.sheet import Skipped

_OCCASION = ("title", "version", "group", "date")
_ONE_SITTING = timedelta(minutes=30)
_MENDED = Note("a row has no game number, and is put in the game beside it")
_MIXED = warning("the rows differ in version, date or group, but are taken as one game")
_BY_GROUP = Note(
    "the number is also another group's, and the two are kept apart",
    remedies=(use_column("Join them", "group"),),
)


@dataclass(slots=True)
class Group:
    rows: list[int]
    problem: str = ""


class Grouper:
    def __init__(self, rows: Rows, options: Options, log: Log) -> None:
        self._rows = rows
        self._options = options
        self._log = log
        self.identity = next((role for role in ("player", "seat", "faction") if role in rows), "")
        """The role that tells one player's rows from another's, where a row is one player."""

    def games(self, usable: list[int]) -> list[Group]:
        rows = self._rows
        if rows.layout.slots:
            groups = self._whole_rows(usable)
        elif "game" in rows:
            groups = [part for own in self._by_number(usable) for part in self._by_occasion(own)]
        else:
            groups = self._by_repeats(usable)
        for group in groups if rows.ragged else []:
            if lines := [rows.lines[row] for row in group.rows if rows.lines[row] in rows.ragged]:
                group.problem = f"Line {lines[0]}, which belongs to its game, has too many cells."
        return groups

    def _whole_rows(self, usable: list[int]) -> list[Group]:
        """Each row is a game, unless the rows are rounds."""
        rows = self._rows
        numbers = [rows["game"][row] for row in usable]
        shared = len(set(numbers)) < len(numbers)
        if "game" in rows and shared and (self._options.rounds or "round" in rows):
            return [part for own in self._by_number(usable) for part in self._by_occasion(own)]
        if self._options.rounds and "game" not in rows:
            return self._runs(usable, [rows["round"]])
        played = [tuple(rows[role][row] for role in ("game", *_OCCASION)) for row in usable]
        if "round" in rows and "game" not in rows:
            doubt = "Each round is taken as a game of its own."
            self._log.notes.append(warning(doubt, *ROUND_REMEDIES))
        elif any(one == other and one[0] for one, other in pairwise(played)):
            doubt = "Some rows share a game number. Each is taken as a game of its own."
            self._log.notes.append(warning(doubt, *ROUND_REMEDIES))
        return [Group([row]) for row in usable]

    def _by_number(self, usable: list[int]) -> list[Group]:
        rows = self._rows
        numbers = [_number(rows["game"][row]) for row in usable]
        if rows.ragged:  # an extra cell may have pushed another into the game column
            sound = {n for n, r in zip(numbers, usable, strict=True) if not self._is_ragged(r)}
            numbers = [n if n in sound or n.isdecimal() else "" for n in numbers]
        # Merged cells leave a game's number on its first row alone.
        after = [later for number, later in pairwise(numbers) if number]
        merged = after.count("") > sum(a == b != "" for a, b in pairwise(numbers))
        following = list(numbers)
        for place in reversed(range(len(numbers) - 1)):
            following[place] = numbers[place] or following[place + 1]
        games: dict[str, Group] = defaultdict(lambda: Group([]))
        strays = []
        last = ""
        for row, number, coming in zip(usable, numbers, following, strict=True):
            last = number or last
            if number == "0" and rows["place"][row] == "0":
                self._skip(row, "It is a placeholder, with game 0 and place 0.")
            elif number or (last and (merged or last == coming)):
                games[last].rows.append(row)
                self._log.oddities[_MENDED] += not (number or merged)
            else:
                strays.append((row, last, coming))
        sizes = Counter(len(group.rows) for group in games.values())
        for row, *neighbors in strays:
            self._place_stray(row, [games[own] for own in neighbors if own in games], sizes)
        return list(games.values())

    def _place_stray(self, row: int, neighbors: list[Group], sizes: Counter[int]) -> None:
        """A row between two games joins the one that is a row short of every other game."""
        possible = [group for group in neighbors if self._could_belong(row, group)]
        for group in possible:
            size = len(group.rows)
            if len(sizes) == 2 and sizes[size] == 1 and sizes[size + 1]:
                group.rows = sorted([*group.rows, row])
                self._log.oddities[_MENDED] += 1
                return
        self._skip(row, "It has no game number.")
        line = self._rows.lines[row]
        for group in possible:
            group.problem = f"Line {line} has no game number, and may be part of its game."

    def _could_belong(self, row: int, group: Group) -> bool:
        rows = self._rows
        return not any(
            rows[role][row] and rows[role][row].casefold() == rows[role][other].casefold()
            for role in ("player", "seat")
            if "round" not in rows
            for other in group.rows[:100]
        )

    def _by_occasion(self, group: Group) -> list[Group]:
        """The numbering may start again with each title, version, group or day."""
        columns = {role: self._rows[role] for role in _OCCASION if role in self._rows}
        varying = [role for role, c in columns.items() if len({c[r] for r in group.rows}) > 1]
        if not varying:
            return [group]
        occasion = [self._rows.first(role, group.rows).casefold() for role in varying]
        parts: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for row in group.rows:
            for place, role in enumerate(varying):
                if self._differs(role, columns[role][row], occasion[place]):
                    occasion[place] = columns[role][row].casefold()
            parts[tuple(occasion)].append(row)
        if sum(len(part) > 1 for part in parts.values()) > 1:
            self._log.oddities[_BY_GROUP] += len(parts) if varying == ["group"] else 0
            return [Group(part, group.problem) for part in parts.values()]
        self._log.oddities[_MIXED] += len(parts) > 1
        return [group]

    def _differs(self, role: str, cell: str, before: str) -> bool:
        """A blank is the same as before, and so is a time stamp a few minutes later."""
        if not cell or not before or cell.casefold() == before:
            return False
        if role == "date" and cell.casefold() in self._times and before in self._times:
            return abs(self._times[cell.casefold()] - self._times[before]) > _ONE_SITTING
        return True

    @cached_property
    def _times(self) -> dict[str, datetime]:
        times = dates.readings(self._rows["date"])[0]
        return {cell.casefold(): time for cell, time in times.items()}

    def _by_repeats(self, usable: list[int]) -> list[Group]:
        """With no game column, a game ends where a player or a seat repeats."""
        rows = self._rows
        if not self.identity or (self._options.cooperative and "player" not in rows):
            return [Group([row]) for row in usable]
        keys = [rows[self.identity]]
        if self.identity == "player" and all(seat.isdecimal() for seat in set(rows["seat"])):
            keys += [rows["seat"]] if "0" not in rows["seat"] or "2" in rows["seat"] else []
        if "round" in rows:
            keys = [[f"{who} {turn}" for who, turn in zip(keys[0], rows["round"], strict=True)]]
        blocks = list(self._blocks(usable))
        if len(blocks) > 1 and all(len(b) > 1 and len(self._runs(b, keys)) == 1 for b in blocks):
            self._log.notes.append(Note("There is no game column, so a blank row ends each game."))
            return [Group(block) for block in blocks]
        groups = self._runs(usable, keys)
        said = f"There is no game column, so a game ends where a {self.identity} repeats."
        if len({frozenset(keys[0][row] for row in group.rows) for group in groups}) > 1:
            doubt = f"{said} A newcomer at the start of a game may be put in the one before."
            self._log.notes.append(warning(f"{doubt} Number the games to be sure."))
        else:
            self._log.notes.append(Note(said))
        return groups

    def _blocks(self, usable: Sequence[int]) -> Iterator[list[int]]:
        lines, start = self._rows.lines, 0
        for end, (row, later) in enumerate(pairwise(usable), 1):
            if lines[later] - lines[row] > later - row:
                yield list(usable[start:end])
                start = end
        yield list(usable[start:])

    def _runs(self, usable: Sequence[int], keys: Sequence[Sequence[str]]) -> list[Group]:
        """Rows in turn, until a key comes again or the occasion changes."""
        groups: list[Group] = []
        seen: set[tuple[int, str]] = set()
        occasion = {role: "" for role in _OCCASION if role in self._rows}
        for row in usable:
            own = {(place, key[row].casefold()) for place, key in enumerate(keys) if key[row]}
            cells = {role: self._rows[role][row] for role in occasion}
            changed = any(self._differs(role, cells[role], occasion[role]) for role in occasion)
            if not groups or changed or not seen.isdisjoint(own):
                groups.append(Group([]))
                seen = set()
            groups[-1].rows.append(row)
            seen |= own
            occasion |= {role: cell.casefold() for role, cell in cells.items() if cell}
        return groups

    def _is_ragged(self, row: int) -> bool:
        return self._rows.lines[row] in self._rows.ragged

    def _skip(self, row: int, reason: str) -> None:
        if not self._is_ragged(row):
            self._log.skipped.append(Skipped(self._rows.lines[row], reason))


def _number(cell: str) -> str:
    return cell.casefold().removesuffix(".0")
