"""The command that recomputes a scenario file or a link."""

import re
from pathlib import Path
from typing import Any

import click

from gamecalc import export
from gamecalc.cli import options
from gamecalc.cli.calculators import limited
from gamecalc.cli.output import Output, echo, result_text
from gamecalc.formatting import Kind, plural
from gamecalc.report import Column, Table
from gamecalc.scenario import files, links
from gamecalc.tables.text import read_bytes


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
