"""Saving a page's scenario to a game."""

from gamecalc.report import Result
from gamecalc.scenario.workbench import Workbench


def save_button(workbench: Workbench, result: Result | None) -> None:
    pass


def notices(workbench: Workbench) -> None:
    pass
