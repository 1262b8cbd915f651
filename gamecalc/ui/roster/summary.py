"""What to say first about a roster, and what its tools open on."""

from typing import NamedTuple

from gamecalc.combat.roster.findings import mispriced
from gamecalc.combat.roster.matchups import Matchups
from gamecalc.formatting import chance, plural
from gamecalc.scenario.model import View
from gamecalc.whatif.view import Band


class Focus(NamedTuple):
    metric: str
    dials: list[str]
    goal: Band | None


def sentence(matchups: Matchups) -> str:
    wrong, count = len(mispriced(matchups)), len(matchups.units)
    if not any(unit.cost for unit in matchups.units):
        prices = f"These {count} units have no costs."
    elif not any(matchups.worths.values):
        prices = "No unit has a worth."
    elif wrong:
        prices = f"{wrong} of {plural(count, 'unit')} {'is' if wrong == 1 else 'are'} mispriced."
    else:
        prices = "No unit is mispriced, by the rule of thumb."
    return f"{prices} {setting(matchups)}, average win rates run {win_rates(matchups)}."


def setting(matchups: Matchups) -> str:
    return f"At {matchups.points:,} points" if matchups.points else "One against one"


def win_rates(matchups: Matchups) -> str:
    lowest, highest = matchups.spread_of_wins
    return f"from {chance(lowest, 0)} to {chance(highest, 0)}"


def card_names(matchups: Matchups) -> list[str]:
    names, rows = matchups.sheet.names, range(len(matchups.units))
    ends = [f"wins.{names[pick(rows, key=matchups.average_wins)]}" for pick in (max, min)]
    return list(
        dict.fromkeys([*(f"worth.{names[row]}" for row in _worst_priced(matchups)[:2]), *ends])
    )


def focus(matchups: Matchups, view: View) -> Focus:
    """The tools study one unit: that of the chosen result, or else the worst priced."""
    sheet = matchups.sheet
    chosen = (view.metric or "").partition(".")[2]
    row = sheet.names.index(chosen) if chosen in sheet.names else _worst_priced(matchups)[0]
    keys = [sheet.health_key, *(key for key in sheet.number_keys if key != sheet.cost_key)]
    cost = matchups.units[row].price
    return Focus(
        f"worth.{sheet.names[row]}",
        [sheet.cell_name(row, key) for key in dict.fromkeys(keys)],
        Band(cost, cost) if cost else None,
    )


def _worst_priced(matchups: Matchups) -> list[int]:
    return sorted(range(len(matchups.units)), key=lambda row: -abs(matchups.log_ratios[row] or 0))
