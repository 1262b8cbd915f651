"""A tournament's whole report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from gamecalc.errors import FileError, InputError, quoted
from gamecalc.formatting import Kind, listed, plural
from gamecalc.ratings.calibration import FEWEST_GAMES, Calibration
from gamecalc.ratings.games import MAX_RATING, Event
from gamecalc.ratings.performance import Performance, find_player, game_counts, other_spellings
from gamecalc.ratings.pgn import read_pgn
from gamecalc.ratings.results_table import read_results
from gamecalc.report import (
    Answer,
    Basis,
    Column,
    Metric,
    Result,
    Table,
    skipped_note,
    skipped_table,
)
from gamecalc.tables.text import DEFAULT_LIMITS, Limits
from gamecalc.tables.workbook import is_workbook

DEFAULT_K = 20
MAX_K = 100
_MOST_NAMES_COMPARED = 150
_STANDINGS = [
    Column("player", "Player", Kind.TEXT),
    Column("games", "Games", Kind.WHOLE),
    Column("score", "Points", Kind.NUMBER),
]


def read_event(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Event:
    if not is_workbook(data) and (games := read_pgn(data, limits)):
        return Event(games)
    try:
        event = read_results(data, limits)
    except FileError as error:
        raise FileError(
            'This is not PGN, which has tags such as [White "..."], '
            f"nor a table of results. {error}"
        ) from None
    if not event.games:
        why = skipped_note(event.skipped) if event.skipped else "Add a row for each game."
        raise FileError(f"The table has no game that can be used. {why}")
    return event


def review(
    event: Event,
    players: Sequence[str] = (),
    *,
    k: int = DEFAULT_K,
    rating: int | None = None,
    fit: bool = False,
) -> Result:
    """Several `players` are spellings of one person's name."""
    for name, label, value, most in (
        ("k", "K", k, MAX_K),
        ("rating", "The rating", rating, MAX_RATING),
    ):
        if (value is not None or name == "k") and not (
            isinstance(value, int) and 1 <= value <= most
        ):
            raise InputError(
                f"{label} must be a whole number from 1 to {most:,}, not {quoted(value)}.", name
            )
    counts = game_counts(event.games)
    names = [event.player] if event.player else [find_player(name, counts) for name in players]
    performance = Performance(event.games, names, k, rating) if names else None
    calibration = Calibration(event.games)

    tables: dict[str, Callable[[], Table]] = {}
    if performance:
        tables["games"] = performance.table
    if event.player:
        tables["skipped"] = lambda: skipped_table(event.skipped)
    else:
        tables["players"] = lambda: _standings(event, counts)
    if fit:
        fitted = calibration.fit_table()
        tables["fit"] = lambda: fitted
    if calibration.games >= FEWEST_GAMES:
        compared = cache(partial(calibration.tables, fit=fit))
        tables |= {"calibration": lambda: compared()[0], "models": lambda: compared()[1]}

    def notes() -> Iterator[str]:
        yield from event.notes
        if event.skipped:
            yield skipped_note(event.skipped)
        if others := not event.player and other_spellings(names, counts):
            spelled = listed(
                f"{quoted(name)} ({plural(counts[name], 'game')})" for name in others[:5]
            )
            yield f"{spelled} may be the same player. Choose both names to merge them."
        if not names and len(counts) <= _MOST_NAMES_COMPARED:
            pairs = [(name, other) for name in counts for other in other_spellings([name], counts)]
            if alike := [f"{quoted(a)} and {quoted(b)}" for a, b in pairs if a < b]:
                yield (
                    f"One player may be spelled two ways: {'; '.join(alike[:5])}. "
                    "Nothing is merged."
                )
        if performance:
            yield from performance.notes()
        if fit:
            yield (
                "The fitted model's log-loss is on the games that it was fitted to, "
                "which flatters it."
            )

    inputs = {"player": " / ".join(names) or None, "k": k, "rating": rating, "fit": fit}
    metrics = [
        *_file_metrics(event, calibration.games),
        *(performance.metrics() if performance else []),
    ]
    return Result(
        "chess-event", inputs, Answer(metrics, tables, notes, Basis.COUNTED), budgeted=False
    )


def _file_metrics(event: Event, rated: int) -> list[Metric]:
    scores = Counter(game.white_score for game in event.games)
    colored = all(game.colors_known for game in event.games)
    finished = len(event.games) - scores[None]
    counts = {
        ("games", "Games in the file"): len(event.games),
        ("finished", "Finished"): finished,
        ("unfinished", "Unfinished"): scores[None],
        ("unrated", "Finished, with a rating missing"): None if event.player else finished - rated,
        ("white_wins", "White wins"): scores[1] if colored else None,
        ("draws", "Draws"): scores[0.5],
        ("black_wins", "Black wins"): scores[0] if colored else None,
    }
    return [Metric(name, label, Kind.NUMBER, count) for (name, label), count in counts.items()]


def _standings(event: Event, counts: Counter[str]) -> Table:
    points: dict[str, float] = dict.fromkeys([*counts, "?"], 0.0)
    for game in event.games:
        if game.white_score is not None:
            points[game.white] += game.white_score
            points[game.black] += 1 - game.white_score
    ranked = sorted(counts, key=lambda name: (-points[name], name))
    return Table("Players", _STANDINGS, [(name, counts[name], points[name]) for name in ranked])
