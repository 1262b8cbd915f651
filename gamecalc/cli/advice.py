"""Errors and notes, with their remedies in the terms of the command that was run."""

import json
from collections.abc import Iterable

import click

from gamecalc.cli.options import flag
from gamecalc.errors import GamecalcError, Remedy
from gamecalc.notes import Note, NoteKind


def note_text(note: Note) -> str:
    context = click.get_current_context(silent=True)
    heading = "Warning" if note.kind is NoteKind.WARNING else "Note"
    return _advised(f"{heading}: {note.text}", note.remedies, context.command if context else None)


def error_text(error: GamecalcError, command: click.Command | None) -> str:
    # Not `error.message`, since a formula's error also points at the place.
    cause = str(error).removesuffix("".join(f" {remedy}" for remedy in error.remedies))
    return _advised(cause, error.remedies, command)


def _advised(message: str, remedies: Iterable[Remedy], command: click.Command | None) -> str:
    """The message, and a line for each remedy."""
    return "\n  ".join([message, *(_worded(remedy, command) for remedy in remedies)])


def _worded(remedy: Remedy, command: click.Command | None) -> str:
    if command is None:
        return str(remedy)
    options = [each for each in command.params if isinstance(each, click.Option)]
    for option in options:
        if option.name == remedy.input or flag(remedy.input) in option.opts:
            return str(remedy._replace(input=option.opts[0].removeprefix("--")))
    if any("--set" in option.opts for option in options):
        value = "VALUE" if remedy.value is None else remedy.value
        return str(Remedy(remedy.action, "set", f"{remedy.input}={value}"))
    if command.name == "run":  # its inputs are in a file or a link, and have no flags
        to = "" if remedy.value is None else f" to {json.dumps(remedy.value, ensure_ascii=False)}"
        return f'{remedy.action} (set the input "{remedy.input}"{to}).'
    return str(remedy)
