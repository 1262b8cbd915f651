"""A play log's whole report."""

from collections.abc import Callable, Iterator, Mapping

from gamecalc.errors import InputError, quoted
from gamecalc.formatting import Kind, listed
from gamecalc.plays.balance import Balance
from gamecalc.plays.findings import findings
from gamecalc.plays.log import Game, Log
from gamecalc.plays.versions import Versions
from gamecalc.report import (
    Answer,
    Basis,
    Column,
    Metric,
    Result,
    Table,
    Value,
    skipped_note,
    skipped_table,
)


class Analysis:
    def __init__(
        self,
        log: Log,
        inputs: Mapping[str, Value],
        version: str | None = None,
        table_size: int | None = None,
    ) -> None:
        self.log = log
        self.balance = balance = Balance(_filtered(log.games, version, table_size))
        tables: dict[str, Callable[[], Table]] = {
            "findings": self._findings,
            "seats": balance.seat_table,
            "factions": balance.faction_table,
            "players": balance.player_table,
            "power": balance.power_table,
        }
        versions = Versions(balance.games)
        if versions.games:
            tables["versions"] = versions.margin_table
            tables["version_rates"] = versions.rate_table
            tables["changes"] = versions.change_table
        tables["skipped"] = lambda: skipped_table(log.skipped)

        def foresight(end: int) -> Callable[[], Value]:
            return lambda: balance.foresight[end] if balance.foresight else None

        metrics = [
            Metric("games", "Games", Kind.NUMBER, len(balance.games)),
            Metric("players", "Players", Kind.NUMBER, len(balance.players)),
            Metric("skipped", "Rows skipped", Kind.NUMBER, len(log.skipped)),
            Metric(
                "predictability",
                "Predictability",
                Kind.NUMBER,
                foresight(0),
                "How many times their fair share later games' winners were given by a fit to the "
                "earlier games. 1 is pure luck.",
            ),
            Metric("predictability_low", "Predictability, 95% low", Kind.NUMBER, foresight(1)),
            Metric("predictability_high", "Predictability, 95% high", Kind.NUMBER, foresight(2)),
        ]
        all_inputs = {**inputs, "version": version, "table_size": table_size}
        answer = Answer(metrics, tables, self._notes, Basis.FITTED)
        self.result = Result("playtest", all_inputs, answer, budgeted=False)

    def _findings(self) -> Table:
        columns = [Column("question", "Question", Kind.TEXT), Column("answer", "Answer", Kind.TEXT)]
        return Table("Findings", columns, list(findings(self.result, self.balance)))

    def _notes(self) -> Iterator[str]:
        yield from self.log.notes
        if self.log.skipped:
            yield skipped_note(self.log.skipped)
        yield from self.balance.cautions()


def _filtered(games: list[Game], version: str | None, table_size: int | None) -> list[Game]:
    kept = [
        game
        for game in games
        if (version is None or (game.version or "").casefold() == version.casefold())
        and table_size in (None, game.size)
    ]
    if not kept:
        versions = listed(
            map(quoted, list(dict.fromkeys(g.version for g in games if g.version))[:20])
        )
        sizes = listed(map(str, sorted({game.size for game in games})))
        raise InputError(
            f"No game has that version and table size. The log has tables of {sizes}, and "
            f"{f'the versions {versions}' if versions else 'no versions'}."
        )
    return kept
