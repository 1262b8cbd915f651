"""Checks on the arguments of the public functions that are not a calculator's inputs."""

import sys
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from gamecalc.errors import InputError, quoted

T = TypeVar("T")

_MOST_LISTED = 10_000


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(name, "text", value)
    return value


def texts(name: str, value: object) -> str | list[str]:
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        listed = list(islice(value, _MOST_LISTED + 1))
        if len(listed) <= _MOST_LISTED and all(isinstance(each, str) for each in listed):
            return listed
    raise _wrong(name, "a name or a list of names", value)


def label(name: str, value: object) -> str | None:
    """A version such as 1.9, or a title such as 1830, may be given as a number."""
    if value is None or isinstance(value, str):
        return value
    if not _is_number(value):
        raise _wrong(name, "text", value)
    return str(value)


def number(name: str, value: Any) -> float | None:
    if value is not None and not _is_number(value):
        raise _wrong(name, "a number", value)
    return None if value is None else float(value)


def whole(name: str, value: Any) -> int | None:
    if value is not None and not (_is_number(value) and value == int(value)):
        raise _wrong(name, "a whole number", value)
    return None if value is None else int(value)


def switch(name: str, value: object) -> bool | None:
    if isinstance(value, Iterable) or value not in (None, True, False):
        raise _wrong(name, "True or False", value)
    return None if value is None else bool(value)


def mapping(name: str, value: object, check: Callable[[str, Any], T]) -> dict[str, T]:
    if value is None:
        return {}
    if not (isinstance(value, Mapping) and all(isinstance(key, str) for key in value)):
        raise _wrong(name, "a dictionary with names for keys", value)
    return {key: check(f"{name}[{quoted(key)}]", own) for key, own in value.items()}


def _is_number(value: Any) -> bool:
    real: bool = isinstance(value, Real) and not isinstance(value, bool)
    return real and bool(abs(value) <= sys.float_info.max)


def _wrong(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not {quoted(value)}.", name)
