"""Choosing one game from a log of several."""

from collections import Counter
from collections.abc import Iterable

from gamecalc.errors import FileError, Remedy, quoted, suggest
from gamecalc.formatting import listed
from gamecalc.tables.cells import usual_spellings
from gamecalc.tables.sheet import tidy

_MOST_NAMED = 8
_MOST_OFFERED = 2


def counted(titles: Iterable[str]) -> Counter[str]:
    written = list(filter(None, titles))
    return Counter(map(usual_spellings(written).__getitem__, written))


def find(title: str, counts: Counter[str]) -> str:
    wanted = tidy(title)
    if alike := [name for name in counts if name.casefold() == wanted.casefold()]:
        return wanted if wanted in alike else alike[0]
    raise FileError(
        f"This log has no plays of {quoted(title)}.{suggest(title, counts)} "
        f"It has {most_played(counts)}.",
        remedies=remedies(counts),
    )


def most_played(counts: Counter[str]) -> str:
    names = [f"{quoted(name)} ({plays})" for name, plays in counts.most_common()]
    return listed(names, most=_MOST_NAMED)


def remedies(counts: Counter[str]) -> list[Remedy]:
    return [
        Remedy(f"Read only {quoted(name)}", "title", name)
        for name, _ in counts.most_common(_MOST_OFFERED)
    ]
