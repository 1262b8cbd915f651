"""The commands that read a play log or chess results."""

from typing import Any

import click

from gamecalc import api
from gamecalc.cli import options
from gamecalc.cli.output import Output
from gamecalc.plays.columns import ROLES
from gamecalc.ratings.review import DEFAULT_K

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
