"""A deck's table of cards, as it is typed or pasted."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamecalc.errors import InputError, quoted
from gamecalc.recipes.recipe import Fields, whole

MOST_COPIES = 1_000
LARGEST_VALUE = 1_000

Row = tuple[str | None, str | None, str | None, str | None]
"""A card's name, copies, value and tags. An empty cell is None."""

_HEADERS = (
    {"card", "cards", "name", "card name", "title", "chip", "token", "tile"},
    {"copies", "count", "qty", "quantity", "number", "amount", "#"},
    {"value", "points", "modifier", "cost", "mana"},
    {"tags", "tag", "type", "types", "keywords", "suit", "color"},
)
"""For each cell of a row, in its order."""
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]00?)?")
_TIMES = re.compile(r"^[xX×] ?(?=[0-9]+$)|(?<=[0-9]) ?[xX×]$")
"""As deck lists write copies: 4x, or x4."""
_RESERVED = ("blank", "cards", "total")
"""Words that mean something already, or would give two sliders or steps one name."""


class Card(Fields):
    """It counts once it has copies, and a name, a value or a tag."""

    name: str | None = None
    copies: int | None = whole(1, "Copies", 0, MOST_COPIES)
    value: int | None = whole(None, "Value", -LARGEST_VALUE, LARGEST_VALUE)
    tags: str | None = None
    """With commas between them."""

    @property
    def symbols(self) -> list[str]:
        """Its name and its tags, as a formula can spell them."""
        words = [self.name or "", *re.split("[,;]", self.tags or "")]
        return list(dict.fromkeys(filter(None, map(as_symbol, words))))

    @property
    def counts(self) -> bool:
        return self.copies is not None and (bool(self.symbols) or self.value is not None)

    @property
    def row(self) -> Row:
        copies, value = (None if n is None else str(n) for n in (self.copies, self.value))
        return self.name, copies, value, self.tags


class Pasted(NamedTuple):
    rows: list[Row]
    left_out: Sequence[Row]
    """The last rows, which did not change. A grid can't tell whether the paste reached them."""


def under_headers(rows: Sequence[Row], before: Sequence[Row]) -> Pasted | None:
    """The table that was pasted with its headers over the rows from `before`, if one was."""
    first = [(cell or "").strip().lower() for cell in rows[0]] if rows else []
    places = [next((n for n, cell in enumerate(first) if cell in own), None) for own in _HEADERS]
    if places[1] is None or places.count(None) > 2:
        return None
    end = len(rows)
    while 1 < end <= len(before) and rows[end - 1] == before[end - 1]:
        end -= 1
    table: list[Row] = []
    for row in rows[1:end]:
        name, copies, value, tags = (None if place is None else row[place] for place in places)
        if name or tags or (value and places[0] is None):
            table.append((name, copies, value, tags))
    return Pasted(table, rows[end:]) if table else None


def cards_in(rows: Sequence[Row]) -> list[Card]:
    cards = []
    for place, (name, copies, value, tags) in enumerate(rows, 1):
        row = f"Row {place} ({quoted(name)})" if name else f"Row {place}"
        number = _whole(copies and _TIMES.sub("", copies), f"{row}: Copies", 0, MOST_COPIES)
        worth = _whole(value, f"{row}: Value", -LARGEST_VALUE, LARGEST_VALUE)
        cards.append(Card(name=name, copies=number, value=worth, tags=tags))
    return cards


def _whole(cell: str | None, what: str, low: int, high: int) -> int | None:
    text = "".join((cell or "").lower().replace("−", "-").split())
    if text in ("", "-", "–", "—"):
        return None
    found = _WHOLE.fullmatch(text)
    if not found or not low <= int(found[1]) <= high:
        raise InputError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(cell)}."
        )
    return int(found[1])


def as_symbol(words: str) -> str:
    """
    >>> [as_symbol(name) for name in ("Thought-Knot Seer", "+1", "-1", "2x", "?!")]
    ['thought_knot_seer', 'plus_1', 'minus_1', 'card_2x', '']
    """
    signed = re.sub(r"^\+", "plus ", re.sub("^[-−]", "minus ", words.strip()))
    symbol = "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", signed.lower())))
    is_free = not symbol or (re.match(r"(?!d[0-9f])[^\W\d]", symbol) and symbol not in _RESERVED)
    return symbol if is_free else f"card_{symbol}"
