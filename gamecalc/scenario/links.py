"""Share links. A link holds every input, so that a changed default never changes an old link."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from gamecalc import catalog
from gamecalc.calculator import Calculator, Input, Values
from gamecalc.calculator.declaration import find_input
from gamecalc.errors import GamecalcError, InputError, quoted

VERSION = "1"
DEFAULT_BASE_URL = "http://localhost:8501"

# Streamlit's own parameters, and those that social sites add to a link on its way.
_NOT_OURS = (
    "embed",
    "embed_options",
    "fbclid",
    "gclid",
    "utm_source",
    "utm_medium",
    "utm_campaign",
    "utm_content",
    "utm_term",
)


class Opened(NamedTuple):
    values: dict[str, Any]
    """The values that could be used."""
    warnings: list[str]


def query(values: Values) -> str:
    """
    >>> query({"formula": "2d6 + 1", "threshold": None, "estimate": False})
    'v=1&formula=2d6%20%2B%201&threshold=&estimate=false'
    """
    written = {name: _written(value) for name, value in values.items()}
    return urlencode({"v": VERSION} | written, quote_via=quote)


def link(calculator: Calculator[...], values: Values, base_url: str) -> str:
    return f"{base_url.rstrip('/')}/{calculator.address}?{query(values)}"


def _written(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def open_link(url: str) -> tuple[Calculator[...], Opened]:
    try:
        parts = urlsplit(url.strip())
    except ValueError as error:
        raise InputError(f"{quoted(url)} is not a link: {error}. Copy it again.") from None
    calculator = catalog.find(parts.path.rstrip("/").rpartition("/")[2])
    return calculator, open_query(calculator, dict(parse_qsl(parts.query, keep_blank_values=True)))


def open_query(calculator: Calculator[...], parameters: Mapping[str, str]) -> Opened:
    opened = Opened({}, [])
    version = parameters.get("v", VERSION)
    if version != VERSION:
        opened.warnings.append(
            f"This link has version {quoted(version)}, and this release knows version {VERSION}. "
            "Check the inputs, since they may not mean the same."
        )
    names = [name for name in parameters if name != "v"]

    def take(names: Iterable[str], inputs: Mapping[str, Input]) -> None:
        for name in names:
            try:
                each = find_input(inputs, name)
                opened.values[each.name] = each.parse(parameters[name])
            except InputError as error:
                if name not in _NOT_OURS:
                    opened.warnings.append(f"The link's {quoted(name)} was left out. {error}")

    take([name for name in names if name in calculator.declared], calculator.declared)
    try:
        inputs = calculator.inputs(opened.values)
    except GamecalcError:
        return opened  # the formula stays for the user to mend, and its fault is reported then
    take([name for name in names if name not in calculator.declared], inputs)
    return opened
