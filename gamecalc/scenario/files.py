"""Scenario files. Format 2 is a project, and format 1 is the part of it that came first."""

import json
from typing import NamedTuple

from pydantic import ValidationError

from gamecalc.errors import FileError, quoted
from gamecalc.scenario.faults import first_fault
from gamecalc.scenario.model import Scenario
from gamecalc.scenario.project import MAX_SCENARIOS, Project
from gamecalc.tables.text import read_json

FORMAT = 2

_EXAMPLE = '{"format": 2, "scenarios": [{"name": "...", "calculator": "chess", "inputs": {}}]}'


class Loaded(NamedTuple):
    format: int
    project: Project
    left_out: dict[int, str]
    """What is wrong with each scenario that could not be read, by its number in the file."""


def dump(project: Project) -> str:
    return json.dumps({"format": FORMAT} | project.as_data(), indent=2, ensure_ascii=False) + "\n"


def load(data: bytes, *, partly: bool = False) -> Loaded:
    """Only the file's shape is checked, so that one impossible scenario does not hide the rest.

    A caller that reports `left_out` can load `partly`, and then a misshapen one does not either.
    """
    document = read_json(data)
    if not isinstance(document, dict) or type(document.get("format")) not in (int, float):
        raise FileError(f'This is not a scenario file: it has no "format" number. Write {_EXAMPLE}')
    version = document.pop("format")
    if version > FORMAT:
        raise FileError(
            f"This file has format {version}, which is newer than this release's format "
            f"{FORMAT}. Update gamecalc to open it."
        )
    if version not in (1, FORMAT):
        raise FileError(f'There is no format {version}. Write "format": {FORMAT}.')
    entries = document.get("scenarios")
    if not isinstance(entries, list) or not 1 <= len(entries) <= MAX_SCENARIOS:
        raise FileError(f'"scenarios" must list 1 to {MAX_SCENARIOS:,} scenarios, as in {_EXAMPLE}')
    try:
        project = Project.model_validate(document | {"scenarios": []})
    except ValidationError as error:
        raise FileError(first_fault(error)) from None
    scenarios, left_out = [], {}
    for number, entry in enumerate(entries, 1):
        try:
            scenario = Scenario.model_validate(entry)
            scenarios.append(scenario.but(name=scenario.name or f"Scenario {number}"))
        except ValidationError as error:
            left_out[number] = f"{_place(number, entry)}: {first_fault(error)}"
    if left_out and not (partly and scenarios):
        raise FileError(next(iter(left_out.values())))
    return Loaded(int(version), project.but(scenarios=tuple(scenarios)), left_out)


def _place(number: int, entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return f"Scenario {number} ({quoted(name)})" if name else f"Scenario {number}"
