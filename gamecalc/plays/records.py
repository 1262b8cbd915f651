"""From the cells of one game's players to what they say."""

import re
from collections.abc import Sequence
from typing import Any

from gamecalc.errors import quoted
from gamecalc.plays.columns import ORDINALS, Layout
from gamecalc.plays.log import Log, Record, UnusableGameError
from gamecalc.tables.cells import NumberReader, is_nothing, usual_spellings, yes_or_no
from gamecalc.tables.sheet import Sheet

Written = dict[str, str]
"""One player's cells, by role."""

_ORDINAL = re.compile(r"(?:seat|player|p|#|t|=)? ?([0-9]{1,3})(?:st|nd|rd|th|\.0?|=)?")
_ALL_TIED = {"tie", "tied", "draw", "shared"}
_BETWEEN_NAMES = re.compile(r" ?(?:[,;&/+]| and ) ?")
_UNREADABLE = object()


class RecordReader:
    def __init__(self, sheet: Sheet, layout: Layout, log: Log) -> None:
        def cells_of(role: str) -> list[str]:
            columns = [own[role] for own in (layout.roles, *layout.slots.values()) if role in own]
            return [cells[column] for _, cells in sheet.rows for column in columns]

        def words_of(*roles: str) -> set[str]:
            return {cell.casefold() for role in roles for cell in set(cells_of(role))}

        self._log = log
        self._spellings = {
            r: usual_spellings(cells_of(r)) for r in ("player", "faction", "version")
        }
        self._numbers = {
            r: NumberReader(set(cells_of(r)), sheet.decimal_commas) for r in ("score", "place")
        }
        log.notes += filter(None, [self._numbers["score"].doubt])
        self._known: dict[tuple[str, str], Any] = {}

        # One cell may say who won, or who went first. That is settled for the whole column, since
        # a name such as Si also reads as a yes.
        if layout.slots:
            per_player = {role for columns in layout.slots.values() for role in columns}
            self._naming = {"winner", "seat"} & layout.roles.keys() - per_player
        else:
            names = words_of("player", "faction")
            self._naming = {
                role
                for role, known in (("winner", names | words_of("seat")), ("seat", names))
                if any(self._value(role, word) is _UNREADABLE for word in words_of(role) & known)
            }

    def name(self, role: str, cell: str) -> str | None:
        """A player may be called NA or Unknown, but a faction called UNKNOWN is none."""
        if not cell or (role == "faction" and is_nothing(cell) and cell.casefold() != "na"):
            return None
        return self._spellings[role][cell]

    def records(self, players: Sequence[Written], lines: Sequence[int]) -> list[Record]:
        for role in sorted(self._naming, reverse=True):
            if role == "winner" or not any("in_order" in own for own in players):
                _mark_named(players, role)
        values = {
            role: [self._value(role, own.get(role, "")) for own in players]
            for role in Record._fields
        }
        # A cell that can't be read costs the game only if its result depends on that cell.
        needed = True
        for role in ("winner", "place", "score", "seat"):
            if _UNREADABLE in values[role]:
                if needed and role != "seat":
                    place = values[role].index(_UNREADABLE)
                    wanted = "yes, no or a player of that game" if role == "winner" else "a number"
                    cell = quoted(players[place][role])
                    raise UnusableGameError(
                        f"The {role} {cell} on line {lines[place]} is not {wanted}."
                    )
                self._log.oddities[f"a {role} is not a number, and is not used"] += 1
                values[role] = [None if value is _UNREADABLE else value for value in values[role]]
            needed = needed and not any(values[role])
        return list(map(Record, *values.values()))

    def _value(self, role: str, cell: str) -> Any:
        if (role, cell) not in self._known:
            try:
                self._known[role, cell] = self._read(role, cell)
            except ValueError:
                self._known[role, cell] = _UNREADABLE
        return self._known[role, cell]

    def _read(self, role: str, cell: str) -> Any:
        if role in ("player", "faction"):
            return self.name(role, cell)
        if role == "score":
            return self._numbers[role](cell)
        if role == "winner":
            return _yes(cell)
        word = cell.casefold()
        if word in ORDINALS:
            return ORDINALS.index(word) + 1
        if ordinal := _ORDINAL.fullmatch(word):
            return int(ordinal[1])
        if role == "seat":
            return 1 if _yes(cell) else None  # a yes marks whoever went first
        place = None if word in ("dnf", "last") else self._numbers[role](cell)
        if place is not None and place < 0:
            raise ValueError(cell)
        return place


def _yes(cell: str) -> bool:
    answer = yes_or_no(cell)
    if answer is None:
        raise ValueError(cell)
    return answer


def _mark_named(players: Sequence[Written], role: str) -> None:
    """Turn cells that name players into a yes for each of those. Others stay as they are."""
    cells = {own[role].casefold() for own in players} - {""}
    named = [_named(cell, players, role) for cell in cells]
    if all(named):
        for place, own in enumerate(players):
            own[role] = "1" if any(place in each for each in named) else ""
    elif not all(map(is_nothing, cells)):
        for own in players:  # a name that is not in the game must not pass for a yes
            own[role] += " (?)" if yes_or_no(own[role]) else ""


def _named(cell: str, players: Sequence[Written], role: str) -> set[int]:
    """Who a cell names: by player, else by faction, else by columns or seat, as in P2."""

    def matching(name: str) -> set[int]:
        number = re.sub(r"^(player|seat|p)[ _]?", "", name)
        tries = [("player", name), ("faction", name), ("slot", number), ("number", number)]
        for key, wanted in [*tries, *([("seat", number)] if role == "winner" else [])]:
            found = {i for i, own in enumerate(players) if own.get(key, "").casefold() == wanted}
            if found and wanted:
                return found
        return set()

    if whole := matching(cell):
        return whole
    if cell in _ALL_TIED:
        return set(range(len(players)))
    parts = [matching(name) for name in _BETWEEN_NAMES.split(cell) if name]
    return set().union(*parts) if all(parts) else set()
