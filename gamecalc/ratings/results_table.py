"""One player's games from a table of opponents' ratings and results."""

import re
from collections.abc import Sequence
from contextlib import suppress

from gamecalc.errors import FileError, quoted
from gamecalc.ratings.games import MAX_RATING, Event, Game
from gamecalc.tables.cells import is_nothing
from gamecalc.tables.sheet import Skipped, read_sheet, words
from gamecalc.tables.text import Limits

PLAYER = "You"

_SPELLINGS = {
    "opponent": (
        "opponentrating opponentsrating opponentelo opprating oppelo opponent opp rating rtg elo"
    ),
    "result": "result res score points pts outcome",
    "color": "color colour side pieces",
    "name": "opponentname name opponent opp",
}
_SCORES = dict.fromkeys(["1", "w", "win", "won", "+"], 1.0)
_SCORES |= dict.fromkeys(["0.5", "1/2", "½", "d", "draw", "drew", "=", "1/2-1/2", "½-½"], 0.5)
_SCORES |= dict.fromkeys(["0", "l", "loss", "lost", "lose"], 0.0)
_WHITE_SCORES = {"1-0": 1.0, "0-1": 0.0}
_IS_WHITE = {"white": True, "w": True, "black": False, "b": False}
_SPLIT_HALF = "The result may be 0,5 split at its comma. Write 0.5 or D."
_RATING = re.compile(r"([0-9]?)[,. ]?([0-9]{3})(?:[.,]0+)?")


def _is_known(header: str) -> bool:
    return any("".join(words(header)) in spellings.split() for spellings in _SPELLINGS.values())


def _headerless(cells: list[str]) -> Sequence[str] | None:
    return (
        ["opponent", "result", "color"] if len(cells) > 1 and _RATING.fullmatch(cells[0]) else None
    )


def read_results(data: bytes, limits: Limits) -> Event:
    sheet = read_sheet(data, limits, _is_known, _headerless)
    spelled = ["".join(words(header)) for header in sheet.headers]
    columns: dict[str, int] = {}
    for role, spellings in _SPELLINGS.items():
        places = [spelled.index(each) for each in spellings.split() if each in spelled]
        if role == "opponent":  # a column called opponent may hold names, beside one of ratings
            places.sort(key=lambda p: not any(_RATING.fullmatch(row[p]) for _, row in sheet.rows))
        if free := [place for place in places if place not in columns.values()]:
            columns[role] = free[0]
    if not columns.keys() >= {"opponent", "result"}:
        raise FileError('A table needs the columns "opponent", for their rating, and "result".')
    event = Event([], PLAYER, list(sheet.skipped), list(map(str, sheet.notes)))
    taken = "; ".join(f"{role} = {sheet.headers[column]}" for role, column in columns.items())
    event.notes.insert(0, f"Columns used: {taken}.")
    result = columns["result"]
    for line, cells in sheet.rows:
        try:
            if cells[result : result + 2] == ["0", "5"] and result + 1 not in columns.values():
                raise ValueError(_SPLIT_HALF)
            event.games.append(_game(**{role: cells[column] for role, column in columns.items()}))
        except ValueError as reason:
            event.skipped.append(Skipped(line, str(reason)))
    return event


def _game(opponent: str, result: str, color: str = "", name: str = "") -> Game:
    rating = None
    with suppress(ValueError):
        opponent = f"{float(opponent):g}" if "e" in opponent.lower() else opponent
    if not is_nothing(opponent) and opponent.casefold() not in ("0", "unrated", "unr"):
        match = _RATING.fullmatch(opponent)
        rating = int(match[1] + match[2]) if match else 0
        if not 0 < rating <= MAX_RATING:
            raise ValueError(f"The opponent {quoted(opponent)} is not a rating from 100 to 4,000.")
    white = _IS_WHITE.get(color.casefold().rstrip("."))
    if (result, color) == ("0", "5"):
        raise ValueError(_SPLIT_HALF)
    written = result.casefold().replace(",", ".").replace(" ", "").rstrip(".")
    with suppress(ValueError):
        written = f"{float(written):g}"
    score = _SCORES.get(written)
    if written in _WHITE_SCORES:
        if white is None:
            raise ValueError(f"The result {result} needs a color, to say who won. Or write W or L.")
        score = _WHITE_SCORES[written] if white else 1 - _WHITE_SCORES[written]
    elif score is None and written != "*" and not is_nothing(written):
        raise ValueError(f"The result {quoted(result)} is not 1, 0.5, 0, W, D or L.")
    name = name if name and name != PLAYER else "Opponent"
    if white is False:
        return Game(name, PLAYER, rating, None, None if score is None else 1 - score)
    return Game(PLAYER, name, None, rating, score, colors_known=white is not None)
