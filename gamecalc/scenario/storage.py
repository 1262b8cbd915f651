"""What is kept in a visitor's browser: small records, each under its own key.

A tab writes only the records that it changes, so two tabs do not erase each other's saves. A record
that can't be read, or that comes from a newer release, is never written over.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from pydantic import Field, StrictInt

from gamecalc.scenario.model import Model, Scenario, Words

VERSION = 1

M = TypeVar("M", bound=Model)


class Game(Model):
    title: Words
    shared: dict[Words, StrictInt] = Field(default={})


class Saved(Model):
    position: StrictInt
    scenario: Scenario


class Typed(Model):
    """What was typed or pasted on a page that reads games."""

    texts: dict[Words, Words] = Field(default={})


class Recent(Model):
    name: Words


_KINDS: dict[str, type[Model]] = {
    r"page/[\w-]+": Scenario,
    r"typed/[\w-]+": Typed,
    r"recent/(page|game)": Recent,
    r"game/\w+": Game,
    r"game/\w+/\w+": Saved,
}


class Write(NamedTuple):
    number: int
    key: str
    text: str | None
    """None removes the record."""


def _text_of(value: Model) -> str:
    return json.dumps({"version": VERSION, "data": value.as_data()}, separators=(",", ":"))


class _Record:
    def __init__(self, key: str, text: str) -> None:
        self.key, self.text = key, text

    @cached_property
    def value(self) -> Model | None:
        kind = next((kind for keys, kind in _KINDS.items() if re.fullmatch(keys, self.key)), None)
        try:
            match json.loads(self.text):
                case {"version": version, "data": data} if kind and version == VERSION:
                    return kind.model_validate(data)
        except (ValueError, RecursionError):
            pass
        return None


class Records:
    """One visitor's records, and the writes that their browser has not confirmed."""

    def __init__(self) -> None:
        self._records: dict[str, _Record] = {}
        self._unconfirmed: dict[str, Write] = {}
        self._writes = 0

    def refresh(self, texts: Mapping[str, str], confirmed: int) -> None:
        """Take what the browser holds, once it has made the writes up to that number."""
        self._unconfirmed = {k: w for k, w in self._unconfirmed.items() if w.number > confirmed}
        latest = {**texts, **{key: write.text for key, write in self._unconfirmed.items()}}
        old = self._records
        self._records = {
            key: old[key] if key in old and old[key].text == text else _Record(key, text)
            for key, text in latest.items()
            if text is not None
        }

    def get(self, key: str, kind: type[M]) -> M | None:
        value = self._records[key].value if key in self._records else None
        return value if isinstance(value, kind) else None

    def every(self, kind: type[M]) -> Iterator[tuple[str, M]]:
        for key in sorted(self._records):
            if value := self.get(key, kind):
                yield key, value

    def put(self, key: str, value: Model | None) -> None:
        record = self._records.get(key)
        if record and record.value is None:
            return
        if value != (record.value if record else None):
            self._write(key, None if value is None else _text_of(value))

    def unreadable(self) -> dict[str, str]:
        return {key: each.text for key, each in self._records.items() if each.value is None}

    def forget(self, keys: list[str] | None = None) -> None:
        """Remove these records or all, readable or not."""
        for key in list(self._records) if keys is None else keys:
            self._write(key, None)

    @property
    def unconfirmed(self) -> list[Write]:
        return sorted(self._unconfirmed.values())

    def _write(self, key: str, text: str | None) -> None:
        self._writes += 1
        self._unconfirmed[key] = Write(self._writes, key, text)
        self._records.pop(key, None)
        if text is not None:
            self._records[key] = _Record(key, text)
