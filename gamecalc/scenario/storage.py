"""What is kept in a visitor's browser: small records, each under its own key.

A tab writes only the records that it changes, so two tabs do not erase each other's saves. A record
that can't be read, or that comes from a newer release, is never written over.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pydantic import Field, StrictInt

from gamecalc.scenario.model import Model, Scenario, Words

VERSION = 1

M = TypeVar("M", bound=Model)


class Cover(Model):
    """All of a game but its scenarios."""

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
    r"game/\w+": Cover,
    r"game/\w+/\w+": Saved,
}


class Write(NamedTuple):
    number: int
    key: str
    text: str | None
    """None removes the record."""


class _Record:
    def __init__(self, key: str, text: str) -> None:
        self.key, self.text = key, text

    @classmethod
    def of(cls, key: str, value: Model) -> "_Record":
        envelope = {"version": VERSION, "data": value.as_data()}
        return cls(key, json.dumps(envelope, separators=(",", ":")))

    @cached_property
    def value(self) -> Model | None:
        kind = next((kind for keys, kind in _KINDS.items() if re.fullmatch(keys, self.key)), None)
        version, data = self._opened()
        try:
            return kind.model_validate(data) if kind and version == VERSION else None
        except ValueError:
            return None

    @cached_property
    def is_newer(self) -> bool:
        return self._opened()[0] > VERSION

    def _opened(self) -> tuple[int, Any]:
        try:
            envelope = json.loads(self.text)
        except (ValueError, RecursionError):
            return 0, None
        if isinstance(envelope, dict) and type(envelope.get("version")) is int:
            return envelope["version"], envelope.get("data")
        return 0, None


class Records:
    """One visitor's records, and the writes that their browser has not confirmed."""

    def __init__(self) -> None:
        self._records: dict[str, _Record] = {}
        self._unconfirmed: dict[str, Write] = {}
        self._writes = 0
        self._unwritten: dict[str, Model] = {}
        """Values that last for this visit only, as they would replace what can't be read."""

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
        record = self._records.get(key)
        value = self._unwritten.get(key, record.value if record else None)
        return value if isinstance(value, kind) else None

    def every(self, kind: type[M]) -> Iterator[tuple[str, M]]:
        for key in sorted(self._records.keys() | self._unwritten.keys()):
            if value := self.get(key, kind):
                yield key, value

    def put(self, key: str, value: Model | None) -> None:
        """None removes the record."""
        if value == self.get(key, Model):
            return
        self._unwritten.pop(key, None)
        old, new = self._records.get(key), None if value is None else _Record.of(key, value)
        if all(record.value is not None for record in (old, new) if record):
            self._write(key, new)
        elif value is not None:
            self._unwritten[key] = value

    def unreadable(self) -> dict[str, str]:
        return {key: each.text for key, each in self._records.items() if each.value is None}

    @property
    def has_newer(self) -> bool:
        return any(self._records[key].is_newer for key in self.unreadable())

    def discard(self, keys: Iterable[str]) -> None:
        """Remove records that can't be read. What this visit had in their place is then stored."""
        for key in self.unreadable().keys() & set(keys):
            self._write(key, None)
            self.put(key, self._unwritten.pop(key, None))

    def forget(self) -> None:
        self._unwritten.clear()
        for key in list(self._records):
            self._write(key, None)

    @property
    def unconfirmed(self) -> list[Write]:
        return sorted(self._unconfirmed.values())

    def _write(self, key: str, record: _Record | None) -> None:
        self._writes += 1
        self._unconfirmed[key] = Write(self._writes, key, record.text if record else None)
        self._records.pop(key, None)
        if record:
            self._records[key] = record
