"""A deck's table of cards, as it is typed or pasted."""

import re
from collections.abc import Sequence

from gamecalc.errors import InputError, quoted
from gamecalc.recipes.recipe import Fields, whole

MOST_COPIES = 1_000
LARGEST_VALUE = 1_000

Row = tuple[str | None, str | None, str | None, str | None]
"""A card's name, copies, value and tags. An empty cell is None."""

_HEADERS_OF_COPIES = {"copies", "count", "qty", "quantity", "number", "amount", "#"}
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


def cards_in(rows: Sequence[Row]) -> list[Card]:
    """One for each row. A row of headers gives a card that does not count."""
    cards = []
    for place, (name, copies, value, tags) in enumerate(rows, 1):
        if (copies or "").strip().lower() in _HEADERS_OF_COPIES:
            cards.append(Card(copies=None))
            continue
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
