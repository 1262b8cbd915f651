"""Flags built from a calculator's declaration, and flags that several commands share."""

import re
from collections.abc import Iterable
from typing import Any

import click

from gamecalc.calculator import Calculator, Input, Switch
from gamecalc.calculator.declaration import CONSTANT_PREFIX
from gamecalc.errors import InputError, quoted

_RANGE = re.compile(r"\s*(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})\s*(?::\s*([0-9]{1,18})\s*)?")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def input_parameters(calculator: Calculator[...]) -> list[click.Parameter]:
    """Values stay text here, so that the calculator's own checks word every message."""
    parameters: list[click.Parameter] = [_option(each) for each in calculator.declared.values()]
    if calculator.positional:
        parameters.append(
            click.Argument(
                ["positional"], required=False, metavar=f"[{calculator.positional.upper()}]"
            )
        )
    if calculator.extra_inputs:
        explained = "Another value for one of the formula's named numbers."
        parameters.append(
            click.Option(
                ["--set", "constants"], multiple=True, metavar="NAME=VALUE", help=explained
            )
        )
    return parameters


def _option(each: Input) -> click.Option:
    if isinstance(each, Switch):
        switch = f"{flag(each.name)}/{flag('no_' + each.name)}"
        return click.Option([switch, each.name], default=None, help=f"{each.label}. {each.help}")
    default = (
        ""
        if each.default in (None, "") or "\n" in str(each.default)
        else f"; default {each.default}"
    )
    explained = f"{each.label}. {each.help} [{each.allowed}{default}]"
    return click.Option([flag(each.name), each.name], metavar="VALUE", help=explained)


def given_inputs(calculator: Calculator[...], options: dict[str, Any]) -> dict[str, Any]:
    """Take the calculator's inputs out of a command's options."""
    given = {
        name: value for name in calculator.declared if (value := options.pop(name)) is not None
    }
    if calculator.positional and (value := options.pop("positional")) is not None:
        if calculator.positional in given:
            raise InputError(
                f"The {calculator.positional} is given twice. Give it once, in quotes."
            )
        given[calculator.positional] = value
    for name, value in assignments(options.pop("constants", ()), "--set NAME=VALUE").items():
        given[CONSTANT_PREFIX + name.removeprefix(CONSTANT_PREFIX)] = value
    return given


def assignments(written: Iterable[str], form: str) -> dict[str, str]:
    pairs = {}
    for text in written:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"{quoted(text)} has no = sign. Write {form}.")
        pairs[name.strip()] = value
    return pairs


def varied(written: Iterable[str]) -> dict[str, Iterable[Any] | None]:
    """
    >>> varied(["a", "b=2..10:4", "c=win,draw"])
    {'a': None, 'b': range(2, 11, 4), 'c': ['win', 'draw']}
    """
    vary: dict[str, Iterable[Any] | None] = {}
    for text in written:
        name, equals, values = text.partition("=")
        if name in vary:
            raise InputError(f"{quoted(name)} is varied twice. Give all its values at once.")
        if match := _RANGE.fullmatch(values):
            low, high, step = int(match[1]), int(match[2]), int(match[3] or 1)
            if low > high or not step:
                raise InputError(
                    f"{quoted(text)} has no values. Write LOW..HIGH:STEP, with a step above 0."
                )
            vary[name] = range(low, high + 1, step)
        else:
            vary[name] = values.split(",") if equals else None
    return vary


def goal_number(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise InputError(
            f"The goal must be a number, such as 0.65 or 65%, not {quoted(text)}."
        ) from None


def output_options() -> list[click.Parameter]:
    return [
        click.Option(["--json", "as_json"], is_flag=True, help="Print everything as JSON."),
        click.Option(["--csv", "as_csv"], is_flag=True, help="Print the main figures as CSV."),
        click.Option(["--table"], metavar="NAME", help="Print this table, alone or with --csv."),
    ]


def budget_option() -> click.Option:
    return click.Option(
        ["--budget"], metavar="SECONDS", help="How much work is allowed. [default 5]"
    )
