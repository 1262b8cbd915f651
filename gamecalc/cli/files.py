"""The commands that read a file."""

import re
from pathlib import Path
from typing import Any

import click

from gamecalc import api, export
from gamecalc.cli import options
from gamecalc.cli.calculators import limited
from gamecalc.cli.output import Output, echo, result_text
from gamecalc.formatting import Kind, plural
from gamecalc.plays.columns import ROLES
from gamecalc.ratings.review import DEFAULT_K
from gamecalc.report import Column, Table
from gamecalc.scenario import files, links
from gamecalc.tables.text import read_bytes

_ROWS = 25


@click.command(params=options.output_options())
@click.argument("file")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    help=f"The column for a role, or ROLE= for none. Roles: {', '.join(ROLES)}.",
)
@click.option("--title", help="Which game of a BG Stats export.")
@click.option("--lowest-wins", is_flag=True, help="The lowest score is the best.")
@click.option("--seats-in-order", is_flag=True, help="In a wide log, column order is seat order.")
@click.option("--version", help="Only games of this version.")
@click.option("--table-size", type=int, help="Only games with this many players.")
def playtest(file: str, columns: tuple[str, ...], **rest: Any) -> None:
    """Measure a game's balance from its play log."""
    output = Output(rest.pop("as_json"), rest.pop("as_csv"), rest.pop("table"))
    result = api.playtest(
        file, columns=options.assignments(columns, "--column ROLE=HEADER"), **rest
    )
    output.print(result, ["findings", "seats", "factions", "skipped"], _ROWS)


@click.command("chess-event", params=options.output_options())
@click.argument("file")
@click.option("--player", multiple=True, help="Whose results. Repeat to merge spellings of a name.")
@click.option("--k", type=int, default=DEFAULT_K, show_default=True, help="FIDE's K: 40, 20 or 10.")
@click.option("--rating", type=int, help="The player's rating, in place of the file's.")
@click.option("--fit", is_flag=True, help="Fit the draw model to the file's games.")
def chess_event(file: str, as_json: bool, as_csv: bool, table: str | None, **rest: Any) -> None:
    """Review a chess tournament from PGN or a table of results."""
    output = Output(as_json, as_csv, table)
    result = api.chess_event(file, **rest)
    first = "games" if "games" in result.tables else "players"
    output.print(result, [first, "models", "fit", "skipped"], _ROWS)


@click.command(params=[*options.output_options(), options.budget_option()])
@click.argument("source", metavar="FILE_OR_LINK")
def run(source: str, budget: str | None, **chosen: Any) -> None:
    """Recompute a scenario file or a link, and check what it expects."""
    output = Output(**chosen)
    warnings: list[str] = []
    if re.match(r"\s*https?://", source) or ("?" in source and not _is_file(source)):
        calculator, (values, warnings) = links.open_link(source)
        scenarios = [files.Scenario(calculator.title, calculator.name, values)]
    else:
        scenarios = files.load(read_bytes(source))
    for warning in warnings:
        echo(f"Warning: {warning}", err=True)

    reports: list[Any] = []
    failed = 0
    for scenario in scenarios:
        with limited(budget):
            result = scenario.run()
            result.notes[:0] = warnings if output.as_json else []
            misses = scenario.misses(result)
            failed += len(misses)
            if output.as_json:
                failures = [miss._asdict() for miss in misses]
                reports.append(
                    {"name": scenario.name, **export.as_data(result), "failures": failures}
                )
            elif output.table:
                output.print(result)
            elif output.as_csv:
                missed = {miss.metric for miss in misses}
                for metric, value in result.metrics.items():
                    met = metric not in missed if metric in scenario.expect else None
                    reports.append((scenario.name, scenario.calculator, metric, value, met))
            else:
                lines = [
                    f"FAILED {scenario.name}: {files.describe(miss, result)}" for miss in misses
                ]
                reports.append("\n".join([f"== {scenario.name}", result_text(result), *lines]))
    _print_reports(output, reports, sum(len(scenario.expect) for scenario in scenarios), failed)
    if failed:
        raise click.exceptions.Exit(1)


def _is_file(source: str) -> bool:
    try:
        return Path(source).is_file()
    except OSError:  # a long link is too long for a file's name
        return False


def _print_reports(output: Output, reports: list[Any], expected: int, failed: int) -> None:
    if output.as_json:
        echo(export.to_json(reports))
    elif output.as_csv and not output.table:
        names = ("scenario", "calculator", "metric", "value", "as_expected")
        table = Table("", [Column(name, name, Kind.TEXT) for name in names], reports)
        echo(export.to_csv(table).removesuffix("\r\n"))
    elif reports:
        summary = (
            [f"{expected - failed} of {plural(expected, 'expectation')} met."] if expected else []
        )
        echo("\n\n".join([*reports, *summary]))
