"""Rosters of invented units, with every metric and table."""

import random
from collections.abc import Callable
from typing import Any

import gamecalc
from benchmarks.measuring import Targets, cpu_time
from gamecalc.budget import DEFAULT_SECONDS
from gamecalc.calculators.roster import roster
from gamecalc.combat.roster.examples import SKIRMISH

DOZEN = (
    SKIRMISH
    + "Scout,5,2,1,4+,1,-\nPriest,9,3,1,4+,D3,4+\nCavalry,16,4,2,4+,2,4+\nTroll,22,8,3,5+,D3,5+\n"
)


def wargame(units: int) -> dict[str, Any]:
    dice = random.Random(1)
    rows = [
        f"Unit {n},{dice.randint(4, 40)},{dice.randint(1, 12)},{dice.choice([1, 2, 3, 'D3'])},"
        f"{dice.randint(2, 5)}+,{dice.choice([1, 2, 3, 'D3', 'D6', 'D3+1', '2D6'])},"
        f"{dice.randint(2, 6)}+"
        for n in range(units)
    ]
    return {"units": "\n".join([SKIRMISH.splitlines()[0], *rows])}


def monsters(units: int) -> dict[str, Any]:
    dice = random.Random(1)
    rows = [
        f"Monster {n},{25 * level},{dice.randint(6, 15) * level},{dice.randint(11, 19)},"
        f"{1 + level // 4},+{3 + level // 2},"
        f"{1 + level // 5}d{dice.choice([6, 8, 10])}+{level // 2}"
        for n, level in enumerate(dice.choices(range(1, 13), k=units))
    ]
    preset = roster.presets["d20 monsters"]
    return {**preset, "units": "\n".join([preset["units"].splitlines()[0], *rows])}


def in_full(inputs: dict[str, Any]) -> Callable[[], Any]:
    def compute() -> Any:
        result = roster(**inputs)
        return dict(result.metrics), [len(result.table(name).rows) for name in result.tables]

    return compute


def after_an_edit(inputs: dict[str, Any]) -> Callable[[], Any]:
    in_full(inputs)()
    return in_full({**inputs, "units": inputs["units"].replace("Ogre,24,9", "Ogre,24,10")})


def refused(inputs: dict[str, Any]) -> Callable[[], Any]:
    def refuse() -> Any:
        try:
            in_full(inputs)()
        except gamecalc.LimitError as error:
            return error.remedies[0].value
        raise AssertionError("It was not refused.")

    return refuse


def main() -> None:
    targets = Targets()
    dozen, squads = {"units": DOZEN}, {"units": DOZEN, "points": 120}
    targets.under("12 units, one against one", cpu_time(in_full, dozen).seconds, 0.2, "s")
    cold = cpu_time(in_full, squads).seconds
    targets.under("12 units at 120 points", cold, 1, "s")
    edit = cpu_time(after_an_edit, squads).seconds
    targets.under("The same after one cell is edited", edit / cold, 0.25, "of the time")
    for kind, inputs in (("wargame models", wargame(100)), ("d20 monsters", monsters(100))):
        seconds = cpu_time(in_full, inputs, runs=3).seconds
        targets.under(f"100 {kind}, one against one", seconds, DEFAULT_SECONDS, "s")
    for inputs in ({"units": DOZEN, "points": 10_000}, {**wargame(100), "points": 200}):
        refusal = cpu_time(refused, inputs, runs=3)
        asked = f"{len(str(inputs['units']).splitlines()) - 1} units at {inputs['points']:,} points"
        targets.under(f"Refusing {asked}", refusal.seconds, 1, "s")
        offered = cpu_time(in_full, {**inputs, "points": refusal.answer}, runs=1).seconds
        targets.under(f"The {refusal.answer} points offered", offered, DEFAULT_SECONDS, "s")
    targets.finish()


if __name__ == "__main__":
    main()
