"""A game written as a row for each round, made into one result for each player."""

from collections import defaultdict
from collections.abc import Sequence

from gamecalc.plays.log import Record, UnusableGameError


def combine(rounds: Sequence[Sequence[Record]], how: str) -> list[Record]:
    """From the rounds in order. `how` is "last" for running totals, or "sum"."""
    own: dict[object, list[Record]] = defaultdict(list)
    for records in rounds:
        for place, record in enumerate(records):
            own[record.player or record.faction or record.seat or place].append(record)
    histories = list(own.values())
    scored = any(record.score is not None for records in rounds for record in records)
    # A winner or place that changes from round to round is the round's, and not the game's.
    final = all(_is_final(rounds, histories, role) for role in ("winner", "place"))
    if not final and not scored and how == "sum" and not any(r.winner for r in rounds[-1]):
        raise UnusableGameError("Its rounds have no scores or winners to add up.")
    combined = []
    for history in histories:
        scores = [record.score for record in history if record.score is not None]
        score = (sum(scores) if how == "sum" else scores[-1]) if scores else None
        result = history[-1]
        if not final and (scored or how == "sum"):
            result = Record()
            score = score if scored else sum(bool(record.winner) for record in history)
        first = Record(*(next(filter(None, cells), None) for cells in zip(*history, strict=True)))
        combined.append(
            first._replace(
                seat=history[0].seat, score=score, place=result.place, winner=result.winner
            )
        )
    return combined


def _is_final(
    rounds: Sequence[Sequence[Record]], histories: Sequence[Sequence[Record]], role: str
) -> bool:
    only_at_the_end = not any(getattr(r, role) for records in rounds[:-1] for r in records)
    constant = all(len({getattr(r, role) or None for r in history}) == 1 for history in histories)
    return only_at_the_end or constant
