"""A play log from a table: long, with a row per player, or wide, with a row per game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gamecalc import budget
from gamecalc.errors import FileError, quoted
from gamecalc.plays.columns import Layout
from gamecalc.plays.log import Log, Record, UnusableGameError
from gamecalc.tables.cells import is_nothing, number_reader, usual_spellings, yes_or_no
from gamecalc.tables.delimited import Line
from gamecalc.tables.sheet import Sheet, Skipped

_ORDINAL = re.compile(r"(?:seat|player|p|#|t|=)? ?-?([0-9]{1,3})(?:st|nd|rd|th|\.0?|=)?")
_ORDINAL_WORDS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_ALL_TIED = {"tie", "tied", "draw", "shared"}
_BETWEEN_NAMES = re.compile(r" ?(?:[,;&/+]| and ) ?")


def read_table(sheet: Sheet, layout: Layout, *, lowest_wins: bool, seats_in_order: bool) -> Log:
    _require_roles(sheet, layout)
    log = Log(skipped=list(sheet.skipped), notes=list(sheet.notes))
    reader = _Reader(sheet, layout, seats_in_order)
    games = [[row] for row in sheet.rows] if layout.slots else list(_grouped(reader, log))
    for done, rows in enumerate(games):
        budget.progress(done / len(games))
        try:
            records = reader.wide(rows[0]) if layout.slots else reader.long(rows)
            version, date = (reader.shared(rows, role) for role in ("version", "date"))
            log.add(records, reader.name("version", version), date, lowest_wins=lowest_wins)
        except UnusableGameError as reason:
            log.skipped += [Skipped(line, str(reason)) for line, _ in rows]
    log.skipped.sort()
    return log


def _require_roles(sheet: Sheet, layout: Layout) -> None:
    found = layout.headers(sheet)
    if not sheet.rows:
        raise FileError("The log has a header but no games. Add a row for each player of a game.")
    if not layout.slots and "game" not in found:
        missing, role = "says which game a row belongs to", "game"
    elif not found.keys() & {"winner", "place", "score"}:
        missing, role = "gives a winner, place or score", "winner"
    else:
        return
    raise FileError(
        f'No column {missing}. Name one "{role}", or choose it (--column {role}=HEADER). '
        f"The columns are: {quoted(', '.join(sheet.headers), 300)}."
    )


def _grouped(reader: "_Reader", log: Log) -> Iterator[list[Line]]:
    column = reader.layout.roles["game"]
    written = [cells[column] for _, cells in reader.sheet.rows if cells[column]]
    # Merged cells leave a game's number on its first row alone.
    once_each = len(set(written)) == len(written)
    games: dict[str, list[Line]] = defaultdict(list)
    key = ""
    for line, cells in reader.sheet.rows:
        key = cells[column].casefold() or (key if once_each else "")
        if not key:
            log.skipped.append(Skipped(line, "It has no game number."))
        elif key == "0" and reader.cell(cells, "place") == "0":
            log.skipped.append(Skipped(line, "It is a placeholder, with game 0 and place 0."))
        else:
            games[key].append((line, cells))
    for rows in games.values():
        # The numbering may start again with each version or day.
        parts: dict[tuple[str, ...], list[Line]] = defaultdict(list)
        for line, cells in rows:
            when = reader.cell(cells, "version").casefold(), reader.cell(cells, "date")
            parts[when].append((line, cells))
        restarted = all(len(part) > 1 and any(when) for when, part in parts.items())
        yield from parts.values() if restarted else [rows]


class _Reader:
    def __init__(self, sheet: Sheet, layout: Layout, seats_in_order: bool) -> None:
        self.sheet, self.layout, self.seats_in_order = sheet, layout, seats_in_order

        def cells_of(role: str) -> list[str]:
            columns = [g[role] for g in (layout.roles, *layout.slots.values()) if role in g]
            return [cells[column] for _, cells in sheet.rows for column in columns]

        self.spellings = {r: usual_spellings(cells_of(r)) for r in ("player", "faction", "version")}
        self.numbers = {role: number_reader(set(cells_of(role))) for role in ("score", "place")}
        self.known: dict[tuple[str, str], Any] = {}

    def cell(self, cells: Sequence[str], role: str) -> str:
        return cells[self.layout.roles[role]] if role in self.layout.roles else ""

    def shared(self, rows: Sequence[Line], role: str) -> str:
        return next(filter(None, (self.cell(cells, role) for _, cells in rows)), "")

    def name(self, role: str, cell: str) -> str | None:
        """A player may be called NA or Unknown, but a faction called UNKNOWN is none."""
        if not cell or (role == "faction" and is_nothing(cell) and cell.casefold() != "na"):
            return None
        return self.spellings[role][cell]

    def long(self, rows: Sequence[Line]) -> list[Record]:
        written = [{role: cells[c] for role, c in self.layout.roles.items()} for _, cells in rows]
        return self._records(written, [line for line, _ in rows])

    def wide(self, row: Line) -> list[Record]:
        line, cells = row
        written: list[dict[str, str]] = []
        for number, (slot, columns) in enumerate(self.layout.slots.items(), 1):
            own = {role: cells[column] for role, column in columns.items()}
            if own.get("player") or not all(_is_padding(cell) for cell in own.values()):
                own |= {"seat": str(len(written) + 1)} if self.seats_in_order else {}
                shared = {role: self.cell(cells, role) for role in ("winner", "seat")}
                written.append(shared | own | {"slot": slot, "number": str(number)})
        for role in self.layout.roles.keys() & {"winner", "seat"}:
            # One cell for the whole game says who won, or who went first.
            per_player = any(role in columns for columns in self.layout.slots.values())
            if not per_player and not (role == "seat" and self.seats_in_order):
                self._mark_named(written, role, line, by_slot=True)
        return self._records(written, [line] * len(written))

    def _mark_named(
        self, written: Sequence[dict[str, str]], role: str, line: int, *, by_slot: bool
    ) -> None:
        cell = next(filter(None, (own.get(role) for own in written)), "")
        named = _named(cell.casefold(), written, by_slot=by_slot)
        if not named and not is_nothing(cell):
            raise UnusableGameError(f"Line {line}: the {role} {quoted(cell)} is not in that game.")
        for place, own in enumerate(written):
            own[role] = "1" if place in named else ""

    def _records(self, written: list[dict[str, str]], lines: Sequence[int]) -> list[Record]:
        winners = {own.get("winner", "") for own in written} - {""}
        if len(winners) == 1 and yes_or_no(next(iter(winners))) is None:
            self._mark_named(written, "winner", lines[0], by_slot=False)
        return [
            Record(*[self._value(role, own.get(role, ""), line) for role in Record._fields])
            for own, line in zip(written, lines, strict=True)
        ]

    def _value(self, role: str, cell: str, line: int) -> Any:
        if (role, cell) not in self.known:
            try:
                self.known[role, cell] = self._read(role, cell)
            except ValueError:
                wanted = "yes or no" if role == "winner" else "a number"
                message = f"Line {line}: the {role} {quoted(cell)} is not {wanted}."
                raise UnusableGameError(message) from None
        return self.known[role, cell]

    def _read(self, role: str, cell: str) -> Any:
        if role in ("player", "faction"):
            return self.name(role, cell)
        if role == "score":
            return self.numbers[role](cell)
        if role == "winner":
            if (won := yes_or_no(cell)) is None:
                raise ValueError(cell)
            return won
        word = cell.casefold()
        if word in _ORDINAL_WORDS:
            return _ORDINAL_WORDS.index(word) + 1
        if (ordinal := _ORDINAL.fullmatch(word)) and not word.startswith("-"):
            return int(ordinal[1])
        if role == "seat":  # a yes marks whoever went first
            if (first := yes_or_no(cell)) is None:
                raise ValueError(cell)
            return 1 if first else None
        place = None if word in ("dnf", "last") else self.numbers[role](cell)
        if place is not None and place < 0:
            raise ValueError(cell)
        return place


def _is_padding(cell: str) -> bool:
    return is_nothing(cell) or cell.casefold() in ("false", "no")


def _named(cell: str, written: Sequence[Mapping[str, str]], *, by_slot: bool) -> set[int]:
    """Who a cell names: by player, else by faction, else by their columns, as in P2."""

    def matching(name: str) -> set[int]:
        slot = re.sub(r"^(player|p)[ _]?", "", name)
        tries = [("player", name), ("faction", name), ("slot", slot), ("number", slot)]
        for key, wanted in tries if by_slot else tries[:2]:
            if found := {
                i for i, own in enumerate(written) if own.get(key, "").casefold() == wanted
            }:
                return found
        return set()

    if not cell:
        return set()
    if whole := matching(cell):
        return whole
    if cell in _ALL_TIED:
        return set(range(len(written)))
    parts = [matching(name) for name in _BETWEEN_NAMES.split(cell) if name]
    return set().union(*parts) if all(parts) else set()
