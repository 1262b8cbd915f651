"""What `import gamecalc` offers, besides the calculators themselves."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamecalc import budget, catalog
from gamecalc.calculators.dice_lab import dice_lab, odds_of
from gamecalc.dice.distribution import Distribution
from gamecalc.dice.terms import DEFAULT_DEPTH
from gamecalc.plays import reading
from gamecalc.ratings import review
from gamecalc.report import Result
from gamecalc.tables.text import Source, read_bytes
from gamecalc.whatif import seek as _seek
from gamecalc.whatif import sensitivity as _sensitivity
from gamecalc.whatif import sweep as _sweep
from gamecalc.whatif.study import Vary

if TYPE_CHECKING:
    import pandas as pd


def calculate(calculator: str, /, **inputs: Any) -> Result:
    """One calculator's result. Inputs that are left out take their defaults.

    >>> round(calculate("chess", rating=1500, opponent=1600).metrics["expected_score"], 4)
    0.3599
    """
    return catalog.find(calculator).run(inputs)


def odds(formula: str, /, depth: int = DEFAULT_DEPTH, **constants: int) -> Distribution:
    """The exact odds of a dice formula, with other values for its constants if they are given.

    >>> odds("2d6").at_least(8)
    Fraction(5, 12)
    """
    given = {f"set.{name.removeprefix('set.')}": value for name, value in constants.items()}
    with budget.limited():
        return odds_of(dice_lab.validate({"formula": formula, "depth": depth} | given)).joint


def sweep(
    calculator: str,
    /,
    vary: Vary | None = None,
    *,
    metric: str | Sequence[str] | None = None,
    advanced: bool = False,
    **inputs: Any,
) -> "pd.DataFrame":
    """A row for each combination of the varied inputs or, without `vary`, for each input in turn.

    `vary` maps names to their values, or to None for the useful span. A list of names will do.
    """
    metrics = [metric] if isinstance(metric, str) else metric
    return _frame(_sweep.sweep(catalog.find(calculator), inputs, vary, metrics, advanced=advanced))


def sensitivity(
    calculator: str, /, metric: str, vary: Vary | None = None, **inputs: Any
) -> "pd.DataFrame":
    """A row for each input: the metric at the ends of its span, and its Sobol indices."""
    return _frame(_sensitivity.sensitivity(catalog.find(calculator), inputs, metric, vary))


def seek(
    calculator: str,
    /,
    metric: str,
    vary: Vary,
    *,
    target: float | None = None,
    at_least: float | None = None,
    at_most: float | None = None,
    **inputs: Any,
) -> "pd.DataFrame":
    """The combinations of up to three inputs that meet one goal, best first."""
    goal = _seek.Goal.one_of(target, at_least, at_most)
    return _frame(_seek.seek(catalog.find(calculator), inputs, metric, vary, goal))


def _frame(result: Result) -> "pd.DataFrame":
    (frame,) = result.tables.values()
    frame.attrs["notes"] = result.notes
    return frame


def playtest(
    file: Source,
    /,
    *,
    columns: Mapping[str, str] | None = None,
    title: str | None = None,
    lowest_wins: bool = False,
    seats_in_order: bool = False,
    version: str | None = None,
    table_size: int | None = None,
) -> Result:
    """What a play log, given as a path or as bytes, says about a game's balance."""
    options = reading.Options(columns or {}, title, lowest_wins, seats_in_order)
    log = reading.read_log(reading.open_file(read_bytes(file)), options)
    from gamecalc.plays.analysis import Analysis  # loads SciPy

    return Analysis(log, options.as_inputs(), version, table_size).result


def chess_event(
    file: Source,
    /,
    *,
    player: str | Sequence[str] = (),
    k: int = review.DEFAULT_K,
    rating: int | None = None,
    fit: bool = False,
) -> Result:
    """A review of PGN or a table of results. Several names for `player` are merged into one."""
    players = [player] if isinstance(player, str) else player
    return review.review(review.read_event(read_bytes(file)), players, k=k, rating=rating, fit=fit)
