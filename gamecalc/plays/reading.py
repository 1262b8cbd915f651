"""Opening a play log of any kind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gamecalc.errors import FileError
from gamecalc.formatting import plural
from gamecalc.plays import columns
from gamecalc.plays.log import Log
from gamecalc.plays.spreadsheet import read_table
from gamecalc.report import Value, skipped_note
from gamecalc.tables.cells import date_order
from gamecalc.tables.sheet import Sheet, read_sheet
from gamecalc.tables.text import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from gamecalc.plays.bgstats import Export


@dataclass(frozen=True)
class Options:
    columns: Mapping[str, str] = field(default_factory=dict)
    title: str | None = None
    lowest_wins: bool = False
    seats_in_order: bool = False

    def as_inputs(self) -> dict[str, Value]:
        columns = {f"column.{role}": header for role, header in self.columns.items()}
        switches = {"lowest_wins": self.lowest_wins, "seats_in_order": self.seats_in_order}
        return {**columns, "title": self.title, **switches}


def open_file(data: bytes, limits: Limits = DEFAULT_LIMITS) -> "Sheet | Export":
    start = data[:2_000].replace(b"\0", b"").decode("ascii", "ignore")
    if start.lstrip("\ufeff \t\r\n").startswith(("{", "[{")):
        from gamecalc.plays.bgstats import read_export

        return read_export(data, limits)
    return read_sheet(data, limits, columns.is_known)


def read_log(file: "Sheet | Export", options: Options) -> Log:
    """Its games come earliest first."""
    if isinstance(file, Sheet):
        layout = columns.find_layout(file, options.columns)
        log = read_table(
            file, layout, lowest_wins=options.lowest_wins, seats_in_order=options.seats_in_order
        )
        taken = "; ".join(f"{role} = {header}" for role, header in layout.headers(file).items())
        log.notes.insert(0, f"Columns used: {taken}.")
    else:
        log = file.log(options.title, lowest_wins=options.lowest_wins)
    if not log.games:
        raise FileError(f"No game in this log can be used. {skipped_note(log.skipped)}")
    if order := date_order({game.date for game in log.games}):
        log.games.sort(key=lambda game: order[game.date])
    log.notes += [f"In {plural(games, 'game')}, {what}." for what, games in log.oddities.items()]
    return log
