"""The `gamecalc` command."""

from typing import Any

import click

from gamecalc.budget import parse_seconds
from gamecalc.cli import calculators, files, options
from gamecalc.cli.output import echo, progress_on_terminal
from gamecalc.cli.run import run
from gamecalc.cli.serve import serve
from gamecalc.errors import GamecalcError

_BAD_INPUT = 2


class _Gamecalc(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress_on_terminal():
                return super().invoke(ctx)
        except GamecalcError as error:
            echo(f"Error: {error}", err=True)
            ctx.exit(_BAD_INPUT)


@click.group(
    "gamecalc",
    cls=_Gamecalc,
    commands=[serve, *calculators.commands(), run, files.playtest, files.chess_event],
    params=[options.budget_option()],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="gamecalc", message="gamecalc %(version)s")
@click.pass_context
def main(context: click.Context, budget: str | None) -> None:
    """Odds and balance for tabletop games. With no command, it starts the app."""
    if budget:
        parse_seconds(budget)
    if context.invoked_subcommand is None:
        context.invoke(serve)
