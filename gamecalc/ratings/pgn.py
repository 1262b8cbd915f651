"""Games from PGN. Only the tags are needed, so the moves are never parsed."""

import re
from collections.abc import Iterator
from functools import cache

from gamecalc import budget
from gamecalc.ratings.games import MAX_RATING, Game
from gamecalc.tables.sheet import tidy
from gamecalc.tables.text import Limits, decode

# Every repeat is bounded and possessive, so that no file makes the search slower than linear.
_TAG = re.compile(
    rb'\[[ \t]{0,9}+(\w{1,40}+)[ \t]{0,20}+"'
    rb'((?:[^"\\\r\n]{1,1000}+|\\(?="\][ \t]{0,9}[\r\n])|\\.|"(?![ \t]{0,9}\])){0,20}+)'
    rb'"[ \t]{0,9}+\]\s*+'
)
_MARKS_A_GAME = {b"white", b"black", b"result", b"event"}
_SCORES = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5, "½-½": 0.5, "1/2": 0.5, "0.5-0.5": 0.5}
_LONGEST_LINE = 2_000


def read_pgn(data: bytes, limits: Limits) -> list[Game]:
    """Empty if the data has no games."""
    limits.require_size(len(data))
    if b"[\0" in data[:10_000]:
        data = decode(data).text.encode()

    @cache
    def name(value: bytes) -> str:
        text = value.decode() if value.isascii() else decode(value).text
        return tidy(re.sub(r'\\(["\\])', r"\1", text)) or "?"

    @cache
    def rating(value: bytes) -> int | None:
        digits = value.strip()
        rated = digits.isdigit() and len(digits) < 9 and 0 < int(digits) <= MAX_RATING
        return int(digits) if rated else None

    @cache
    def score(value: bytes) -> float | None:
        return _SCORES.get(re.sub("[–—:]", "-", name(value).replace(" ", "")))

    games = []
    for end, tags in _tag_sections(data):
        if not _MARKS_A_GAME.isdisjoint(tags):
            get = tags.get
            white, black = name(get(b"white", b"")), name(get(b"black", b""))
            ratings = rating(get(b"whiteelo", b"")), rating(get(b"blackelo", b""))
            games.append(Game(white, black, *ratings, score(get(b"result", b""))))
            if len(games) % 2_000 == 0:
                limits.require_rows(len(games))
                budget.progress(end / len(data))
    limits.require_rows(len(games))
    return games


def _tag_sections(data: bytes) -> Iterator[tuple[int, dict[bytes, bytes]]]:
    """A game's tags end where moves begin or, if there are none, where a tag comes again."""
    tags: dict[bytes, bytes] = {}
    end = comment_end = 0
    for match in _TAG.finditer(data):
        start = match.start()
        key = match[1].lower()
        if start != end:
            if start >= comment_end:
                comment_end = _end_of_comment(data, max(end, comment_end), start)
            if start < comment_end:
                continue
            if _has_moves(data[end:start]):
                yield end, tags
                tags = {}
        if key in tags and (key in _MARKS_A_GAME and (len(tags) > 2 or tags[key] != match[2])):
            yield end, tags
            tags = {}
        tags[key] = match[2]
        end = match.end()
    yield end, tags


def _has_moves(between_tags: bytes) -> bool:
    """As opposed to a broken tag or an escaped line among a game's tags."""
    return between_tags[0] not in b"[%;" or between_tags.strip().count(b"\n") > 0


def _end_of_comment(data: bytes, start: int, at: int) -> int:
    """Where the comment that is open at a place ends. 0 if there is none, or it is never closed."""
    brace = data.rfind(b"{", start, at)
    if brace > data.rfind(b"}", start, at) and data[_line_start(data, start, brace)] not in b"%;":
        next_brace = data.find(b"{", at)
        if (close := data.find(b"}", at, next_brace if next_brace > 0 else None)) > 0:
            return close
    if data[_line_start(data, start, at)] in b"%;":
        ends = [data.find(end, at, at + _LONGEST_LINE) for end in (b"\n", b"\r")]
        return min((end for end in ends if end > 0), default=at + _LONGEST_LINE)
    return 0


def _line_start(data: bytes, start: int, at: int) -> int:
    return max(start, data.rfind(b"\n", start, at) + 1, data.rfind(b"\r", start, at) + 1)
