"""A play log from a table: long, with a row per player, or wide, with a row per game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gamecalc import budget
from gamecalc.errors import FileError, quoted
from gamecalc.plays.columns import Layout
from gamecalc.plays.log import Log, UnusableGameError
from gamecalc.plays.records import RecordReader, Written
from gamecalc.tables.cells import is_nothing
from gamecalc.tables.delimited import Line
from gamecalc.tables.sheet import Sheet, Skipped

_OCCASION = ("version", "date", "session")
_SUMMARIES = {"total", "totals", "sum", "average", "mean"}


def read_table(sheet: Sheet, layout: Layout, *, lowest_wins: bool, seats_in_order: bool) -> Log:
    _require_roles(sheet, layout)
    log = Log(skipped=list(sheet.skipped), notes=list(map(str, sheet.notes)))
    in_order = seats_in_order or layout.in_seat_order
    reader = RecordReader(sheet, layout, log)
    games = [[row] for row in sheet.rows] if layout.slots else list(_grouped(sheet, layout, log))
    for done, rows in enumerate(games):
        budget.progress(done / len(games))
        shared = [_by_role(layout.roles, cells) for _, cells in rows]
        version, date = (
            next(filter(None, (own.get(r) for own in shared)), "") for r in _OCCASION[:2]
        )
        players = list(_slots(layout, rows[0][1], in_order)) if layout.slots else shared
        lines = [rows[0][0]] * len(players) if layout.slots else [line for line, _ in rows]
        try:
            records = reader.records(players, lines)
            log.add(records, reader.name("version", version), date, lowest_wins=lowest_wins)
        except UnusableGameError as reason:
            log.skipped += [Skipped(line, str(reason)) for line, _ in rows]
    log.skipped.sort()
    return log


def _by_role(columns: Mapping[str, int], cells: Sequence[str]) -> Written:
    return {role: cells[column] for role, column in columns.items()}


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
        f'No column {missing}. Name one "{role}", choose it (--column {role}=HEADER), '
        "or start from the template. "
        f"The columns are: {quoted(', '.join(sheet.headers), 300)}."
    )


def _slots(layout: Layout, cells: Sequence[str], seats_in_order: bool) -> Iterator[Written]:
    """The players in a wide row, without the columns that a smaller table leaves unused."""
    seat = 0
    for number, (slot, columns) in enumerate(layout.slots.items(), 1):
        own = _by_role(columns, cells)
        if not _is_unused(own):
            seat += 1
            own = _by_role(layout.roles, cells) | own | {"slot": slot, "number": str(number)}
            yield own | {"seat": str(seat), "in_order": "yes"} if seats_in_order else own


def _is_unused(own: Written) -> bool:
    name = own.get("player", "")
    if not is_nothing(name) or name.casefold() in ("na", "unknown", "?"):
        return False
    # With no column of names, a score of 0 may be a real one.
    return all(
        is_nothing(cell)
        or (cell.casefold() in ("0", "false", "no") and (role != "score" or "player" in own))
        for role, cell in own.items()
    )


def _grouped(sheet: Sheet, layout: Layout, log: Log) -> Iterator[list[Line]]:
    numbers = [cells[layout.roles["game"]] for _, cells in sheet.rows]
    # Merged cells leave a game's number on its first row alone.
    written = Counter(number.casefold() for number in numbers)
    games: dict[str, list[Line]] = defaultdict(list)
    key = ""
    for number, (line, cells) in zip(numbers, sheet.rows, strict=True):
        own = _by_role(layout.roles, cells)
        key = number.casefold() or (key if written[key] == 1 else "")
        if not key or (not number and own.get("player", "").casefold() in _SUMMARIES):
            log.skipped.append(Skipped(line, "It has no game number."))
        elif key == "0" and own.get("place") == "0":
            log.skipped.append(Skipped(line, "It is a placeholder, with game 0 and place 0."))
        else:
            games[key].append((line, cells))
    for rows in games.values():
        yield from _by_occasion(rows, layout, log)


def _by_occasion(rows: list[Line], layout: Layout, log: Log) -> Iterator[list[Line]]:
    """The numbering may start again with each version, day or session."""
    columns = [layout.roles[role] for role in _OCCASION if role in layout.roles]
    first = [next(filter(None, (cells[column] for _, cells in rows)), "") for column in columns]
    occasion = tuple(cell.casefold() for cell in first)
    parts: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for line, cells in rows:
        occasion = tuple(
            cells[c].casefold() or before for c, before in zip(columns, occasion, strict=True)
        )
        parts[occasion].append((line, cells))
    if sum(len(part) > 1 for part in parts.values()) > 1:
        yield from parts.values()
        return
    if len(parts) > 1:
        log.oddities["the rows differ in version, date or session, but are taken as one game"] += 1
    yield rows
