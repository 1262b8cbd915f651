"""Printing results, errors and progress."""

import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import click

from gamecalc import budget, export
from gamecalc.errors import InputError
from gamecalc.formatting import listed, show
from gamecalc.report import Result, Table

# Control and direction characters in a user's text could rewrite what the terminal shows.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_CELL = 44


def echo(text: str, *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    safe = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))
    encoding = stream.encoding or "utf-8"
    click.echo(safe.encode(encoding, "backslashreplace").decode(encoding), err=err)


@contextmanager
def progress_on_terminal() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return

    def report(done: float | None) -> None:
        click.echo(f"\rWorking... {'' if done is None else f'{done:.0%}':4}\r", err=True, nl=False)

    try:
        with budget.watched(report):
            yield
    finally:
        click.echo(f"\r{' ' * 16}\r", err=True, nl=False)


@dataclass(frozen=True)
class Output:
    as_json: bool = False
    as_csv: bool = False
    table: str | None = None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise InputError("Choose --json or --csv, not both.")

    def print(
        self, result: Result, tables: Sequence[str] | None = None, rows: int | None = None
    ) -> None:
        """`tables` are those to print as text, by default the main one, cut to so many rows."""
        main = self.table or result.answer.main_table
        chosen = result.table(main) if main else None
        if self.as_json:
            echo(export.to_json(export.as_data(result)))
        elif self.as_csv or self.table:
            table = chosen or result.metrics_row()
            echo(export.to_csv(table).removesuffix("\r\n") if self.as_csv else table_text(table))
            for note in result.notes:
                echo(f"Note: {note}", err=True)
        else:
            echo(result_text(result, [main] if tables is None and main else tables or [], rows))


def result_text(result: Result, tables: Sequence[str] = (), rows: int | None = None) -> str:
    parts = [textwrap.fill(result.answer.reading(), 88)] if result.answer.reading else []
    if result.answer.main_table in (None, "distribution"):
        figures = [(m.label, result.shown(m.name), m.name) for m in result.answer.metrics]
        parts.append(_aligned(figures, [False, True, False]))
    shown = [name for name in tables if name in result.tables]
    parts += [table_text(result.table(name), rows) for name in shown if result.table(name).rows]
    footer = [f"{result.answer.basis}.", *(f"Note: {note}" for note in result.notes)]
    if others := [name for name in result.tables if name not in shown]:
        footer.append(f"More with --table {listed(others, 'or')}.")
    return "\n\n".join([*parts, "\n".join(footer)])


def table_text(table: Table, rows: int | None = None) -> str:
    kinds = [column.kind for column in table.columns]
    cells = [list(map(show, row, kinds)) for row in table.rows[:rows]]
    if len(kinds) == 2 and any(len(last) > _WIDEST_CELL for _, last in cells):
        wrapper = textwrap.TextWrapper(88, initial_indent="  ", subsequent_indent="  ")
        body = "\n".join(f"{first}\n{wrapper.fill(last)}" for first, last in cells)
    else:
        body = _aligned(
            [[column.label for column in table.columns], *cells], [k.is_numeric for k in kinds]
        )
    more = len(table.rows) - len(cells)
    return f"{table.title}\n{body}" + (
        f"\n... and {more:,} more with --csv or --table." if more else ""
    )


def _aligned(rows: Sequence[Sequence[str]], to_the_right: Sequence[bool]) -> str:
    widths = [min(max(map(len, column)), _WIDEST_CELL) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, to_the_right, strict=True)
        ).rstrip()
        for row in rows
    )
