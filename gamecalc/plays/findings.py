"""A log's analysis in a few plain sentences. None of them ever calls a game balanced."""

from collections.abc import Iterator
from typing import Any

from gamecalc.errors import quoted
from gamecalc.formatting import chance, listed, plural
from gamecalc.plays.balance import EDGE, FEWEST_FOR_FORESIGHT, Balance
from gamecalc.report import Result

_MOST_NAMED = 3
_READ = ("seats", "factions", "power", "versions", "changes")
Row = dict[str, Any]


def findings(result: Result, balance: Balance) -> Iterator[tuple[str, str]]:
    """Each question with its answer."""
    tables = {name: result.table(name).records() for name in _READ if name in result.tables}
    yield "Does a seat have an edge?", _seats(tables["seats"])
    if tables["factions"]:
        yield "Is a faction too strong?", _factions(tables["factions"])
    if tables.get("changes"):
        yield "Did the rule change help?", _changes(tables["changes"], tables["versions"][-1])
    if balance.players:
        yield "Skill or luck?", _skill(balance)
    if tables["seats"]:
        yield "Have I tested enough?", _enough(max(tables["power"], key=lambda row: row["games"]))


def _percent(rate: float) -> str:
    return chance(rate, 0)


def _seats(rows: list[Row]) -> str:
    if not rows:
        return "The log has no seats. Add a seat column, with 1 for whoever goes first."
    clear = [
        f"seat {r['seat']} of {r['table_size']} is {r['verdict']} ({_percent(r['rate'])} against "
        f"a fair {_percent(1 / r['table_size'])})"
        for r in rows
        if r["verdict"] != "unclear"
    ]
    if clear:
        return f"Yes: {listed(clear, most=_MOST_NAMED)}."
    first = max(rows, key=lambda row: (row["seat"] == 1, row["games"]))
    why = "No seat is further from its fair share than luck explains."
    if any(not row["low"] <= 1 / row["table_size"] <= row["high"] for row in rows):
        why = "A seat looks off, but with this many things compared, one often does by luck."
    return (
        f"Unclear. Seat {first['seat']} of {first['table_size']} won {_percent(first['rate'])} of "
        f"{plural(first['games'], 'game')}, so its true rate could be {_percent(first['low'])} to "
        f"{_percent(first['high'])}. {why}"
    )


def _factions(rows: list[Row]) -> str:
    clear = [f"{quoted(r['faction'])} is {r['verdict']}" for r in rows if r["verdict"] != "unclear"]
    if clear:
        return f"Allowing for who played it and from which seat, {listed(clear, most=_MOST_NAMED)}."
    best = rows[0]
    return (
        f"Unclear. {quoted(best['faction'])} looks strongest, "
        f"with {plural(best['wins'], 'win')} in "
        f"{plural(best['games'], 'game')}, but luck and its players could explain that."
    )


def _changes(rows: list[Row], latest: Row) -> str:
    clear = [
        f"{quoted(r['subject'])} went from {_percent(r['before'])} to {_percent(r['after'])}"
        for r in rows
        if r["clear"] and r["version"] == latest["version"]
    ]
    answer = (
        f"Unclear. No win rate moved in {quoted(latest['version'])} by more than luck explains."
    )
    if clear:
        answer = f"In {quoted(latest['version'])}, {listed(clear, most=_MOST_NAMED)}."
    if latest["low"] is not None:
        answer += (
            f" The winning margin moved by {latest['difference']:+.1f} points "
            f"({latest['low']:+.1f} to {latest['high']:+.1f})."
        )
    return answer


def _skill(balance: Balance) -> str:
    if balance.foresight is None:
        return f"It takes {FEWEST_FOR_FORESIGHT} games to test that."
    ratio, low, high = balance.foresight
    verdict = "Results can be partly foreseen" if low > 1 else "Unclear"
    return (
        f"{verdict}. From earlier games alone, the fit gave later winners {ratio:.2f} times their "
        f"fair share ({low:.2f} to {high:.2f}). Pure luck would give 1."
    )


def _enough(row: Row) -> str:
    games = f"{plural(row['games'], 'game')} of {row['table_size']}"
    reach = f"{games} would miss even a seat that nearly always wins."
    if row["detectable_rate"] is not None:
        reach = (
            f"{games} would usually find a seat that wins "
            f"{_percent(row['detectable_rate'])} or more."
        )
    modest = _percent(row["fair_share"] + EDGE)
    if not row["games_to_go"]:
        return f"{reach} That is enough to find one that wins {modest}."
    return (
        f"{reach} To find a smaller edge, down to {modest}, play about {row['games_to_go']:,} more."
    )
