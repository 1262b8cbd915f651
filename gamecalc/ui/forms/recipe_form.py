"""A form's fields, as a view of the formula that they write."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st
from pydantic import ValidationError

from gamecalc.errors import InputError
from gamecalc.recipes.recipe import Recipe
from gamecalc.scenario.workbench import Workbench
from gamecalc.ui.events import field
from gamecalc.ui.widgets import dropdown

R = TypeVar("R", bound=Recipe)

_INPUT = "formula"


def shown_recipe(workbench: Workbench, kind: type[R]) -> R | None:
    """None if the form can't show the formula."""
    written = kind.read(str(workbench[_INPUT]))
    if written and (draft := workbench.scenario.drafts.get(_INPUT)):
        with suppress(ValidationError):
            return kind.model_validate_json(draft)
    return written


class RecipeForm(Generic[R]):
    def __init__(self, workbench: Workbench, recipe: R) -> None:
        self._workbench, self.recipe = workbench, recipe

    def name(self, part: str) -> str:
        return f"dice:{type(self.recipe).__name__}:{part}"

    def edit(self, part: str, value: Any) -> None:
        self.change(lambda recipe: recipe.but(**{part: value}))

    def change(self, changed: Callable[[R], R]) -> None:
        """What the formula can't hold, such as an unfinished row, is kept as a draft."""
        workbench, kind = self._workbench, type(self.recipe)
        before = shown_recipe(workbench, kind)
        if before is None:
            return
        recipe, text = changed(before), workbench[_INPUT]
        with suppress(InputError):
            written = recipe.written_over(text)
            text = written if kind.read(written) else text
        drafts = {} if kind.read(text) == recipe else {_INPUT: recipe.model_dump_json()}
        workbench.change(workbench.scenario.with_inputs({_INPUT: text}).but(drafts=drafts))

    def lack(self) -> str | None:
        try:
            if type(self.recipe).read(self.recipe.formula()):
                return None
        except InputError as error:
            return error.message
        return "These entries make no formula. Take the last change back with Undo."

    def numbers(self, *parts: str, empty: str = "None") -> None:
        for part in parts:
            declared, value = type(self.recipe).model_fields[part], getattr(self.recipe, part)
            low, high = declared.metadata[0].ge, declared.metadata[1].le
            common = field(self.name(part), value, partial(self.edit, part))
            number_input = partial(st.number_input, declared.title or part, low, high)
            if declared.annotation is int:
                number_input(value, help=declared.description, **common)
            else:  # only a default of None lets it be cleared
                st.session_state[common["key"]] = value
                number_input(None, placeholder=empty, help=declared.description, **common)

    def choice(self, label: str, part: str, options: Mapping[Any, str]) -> None:
        value = getattr(self.recipe, part)
        dropdown(label, self.name(part), options, value, partial(self.edit, part))

    def switch(self, label: str, part: str, explained: str) -> None:
        value = getattr(self.recipe, part)
        common = field(self.name(part), value, partial(self.edit, part))
        st.toggle(label, value, help=explained, **common)
