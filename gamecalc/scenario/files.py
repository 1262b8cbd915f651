"""Scenario files: named inputs, with the ranges that their results are expected to stay in."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamecalc import budget, catalog
from gamecalc.calculator import Values
from gamecalc.errors import FileError, GamecalcError, quoted, suggest
from gamecalc.formatting import show
from gamecalc.report import Result
from gamecalc.tables.text import read_json

FORMAT = 1
MAX_SCENARIOS = 1_000

_ROUNDING = 1e-12
_EXAMPLE = '{"format": 1, "scenarios": [{"name": "...", "calculator": "chess", "inputs": {}}]}'


class Miss(NamedTuple):
    metric: str
    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Scenario:
    name: str
    calculator: str
    inputs: Values
    expect: Mapping[str, Sequence[float | None]] = field(default_factory=dict)
    """A metric's lowest and highest acceptable value. None leaves that end open."""

    def run(self) -> Result:
        try:
            result = catalog.find(self.calculator).run(self.inputs)
            for name in self.expect:
                if not result.answer.metric(name).kind.is_numeric:
                    raise FileError(f"{name} is not a number, so it can't have a range.")
        except GamecalcError as error:
            raise FileError(f"Scenario {quoted(self.name)}: {error}") from error
        return result

    def misses(self, result: Result) -> list[Miss]:
        """The metrics that have left their range."""
        checked = [Miss(name, result.metrics[name], *ends) for name, ends in self.expect.items()]
        return [miss for miss in checked if not _within(miss)]


def _within(check: Miss) -> bool:
    _, value, low, high = check
    if value is None:
        return False
    slack = _ROUNDING * abs(value)
    return (low is None or value >= low - slack) and (high is None or value <= high + slack)


def describe(miss: Miss, result: Result) -> str:
    kind = result.answer.metric(miss.metric).kind
    value, low, high = (show(number, kind) for number in miss[1:])
    if value in (low, high):  # rounding hides the miss
        value, low, high = map(str, miss[1:])
    wanted = f"at most {high}" if miss.low is None else f"{low} to {high}"
    return (
        f"{miss.metric} is {value}, expected {f'at least {low}' if miss.high is None else wanted}"
    )


def dump(scenarios: Iterable[Scenario]) -> str:
    entries = [
        {"name": s.name, "calculator": s.calculator, "inputs": dict(s.inputs)}
        | ({"expect": dict(s.expect)} if s.expect else {})
        for s in scenarios
    ]
    return json.dumps({"format": FORMAT, "scenarios": entries}, indent=2, ensure_ascii=False) + "\n"


def load(data: bytes) -> list[Scenario]:
    document = read_json(data)
    if not isinstance(document, dict) or type(document.get("format")) not in (int, float):
        raise FileError(f'This is not a scenario file: it has no "format" number. Write {_EXAMPLE}')
    if document["format"] > FORMAT:
        raise FileError(
            f"This file has format {document['format']}, which is newer than this release's format "
            f"{FORMAT}. Update gamecalc to open it."
        )
    if document["format"] != FORMAT:
        raise FileError(f'There is no format {document["format"]}. Write "format": {FORMAT}.')
    _require_known(document, ["format", "scenarios"])
    entries = document.get("scenarios")
    if not isinstance(entries, list) or not 1 <= len(entries) <= MAX_SCENARIOS:
        raise FileError(f'"scenarios" must list 1 to {MAX_SCENARIOS:,} scenarios, as in {_EXAMPLE}')
    scenarios = []
    for number, entry in enumerate(entries, 1):
        budget.progress(number / len(entries))
        try:
            scenarios.append(_scenario(entry, number))
        except GamecalcError as error:
            name = (
                f" ({quoted(entry['name'])})" if isinstance(entry, dict) and "name" in entry else ""
            )
            raise FileError(f"Scenario {number}{name}: {error}") from error
    return scenarios


def _scenario(entry: Any, number: int) -> Scenario:
    if not isinstance(entry, dict):
        raise FileError('It must be an object with a "name", a "calculator" and "inputs".')
    _require_known(entry, ["name", "calculator", "inputs", "expect"])
    fields: dict[str, Any] = {"name": f"Scenario {number}", "inputs": {}, "expect": {}} | entry
    for key, kind in {"name": str, "calculator": str, "inputs": dict, "expect": dict}.items():
        if not isinstance(fields.get(key), kind):
            raise FileError(f'"{key}" must be {"text" if kind is str else "an object in { }"}.')
    for metric, ends in fields["expect"].items():
        if not _is_range(ends):
            raise FileError(
                f"The range for {quoted(metric)} must be two numbers, lowest first, "
                "as in [0.4, 0.6]."
            )
    calculator = catalog.find(fields["calculator"])
    inputs = calculator.validate(fields["inputs"])
    return Scenario(fields["name"], calculator.name, inputs, fields["expect"])


def _is_range(ends: object) -> bool:
    if not isinstance(ends, list) or len(ends) != 2:
        return False
    numbers = [end for end in ends if end is not None]
    fit = all(type(end) in (int, float) and abs(end) < 1e300 for end in numbers)
    return bool(numbers) and fit and numbers[0] <= numbers[-1]


def _require_known(fields: Mapping[str, object], known: Sequence[str]) -> None:
    """A misspelled "expect" would otherwise turn a balance test off."""
    for key in fields:
        if key not in known:
            raise FileError(
                f"{quoted(key)} is not part of the format.{suggest(key, known)} Remove it."
            )
