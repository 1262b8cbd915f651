"""What a calculator is. Widgets, flags, links, sweeps and exports all come from its declaration."""

from gamecalc.calculator.declaration import Calculator, Values, calculator
from gamecalc.calculator.inputs import Choice, Input, Integer, Switch, Text

__all__ = ["Calculator", "Choice", "Input", "Integer", "Switch", "Text", "Values", "calculator"]
