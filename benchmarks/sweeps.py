"""The attack hit chance over a grid of dice and sides, beside icepool."""

from collections.abc import Callable
from typing import Any

import icepool

import gamecalc
from benchmarks.measuring import Targets, cpu_time, peak_megabytes

DICE, SIDES = range(1, 21), range(2, 101)


def ours(targets: int) -> Callable[[], Any]:
    gamecalc.sweep("board-game")  # pandas is imported on first use
    vary = {"attack_dice": DICE, "attack_sides": SIDES, "attack_target": range(12, 12 + targets)}
    return lambda: list(
        gamecalc.sweep("attack-defense", vary, metric="attack_hit_chance").iloc[:, -1]
    )


def theirs() -> Callable[[], Any]:
    return lambda: [float((n @ icepool.d(s)).probability(">=", 12)) for n in DICE for s in SIDES]


def largest_table() -> Callable[[], Any]:
    pool = {"dice": 20, "sides": 100, "mode": "advantage", "target": 1_000}
    inputs = {
        f"{side}_{name}": value for side in ("attack", "defense") for name, value in pool.items()
    }

    def compute() -> Any:
        result = gamecalc.calculate("attack-defense", **inputs)
        return [len(result.table(name).rows) for name in result.tables]

    return compute


def main() -> None:
    targets = Targets()
    mine, tenfold, peer = cpu_time(ours, 1), cpu_time(ours, 10), cpu_time(theirs, runs=1)
    assert all(abs(a - b) < 1e-15 for a, b in zip(mine.answer, peer.answer, strict=True))
    targets.under("1,980 cells", mine.seconds, 0.5, "s")
    targets.at_least(
        f"Against icepool ({peer.seconds:.1f} s)", peer.seconds / mine.seconds, 50, "times faster"
    )
    targets.under("Ten times the cells, in time", tenfold.seconds / mine.seconds, 11, "times")
    targets.under(
        "Ten times the cells, in memory",
        peak_megabytes(ours, 10) / peak_megabytes(ours, 1),
        11,
        "times",
    )
    targets.under(
        "20d100 with advantage on both sides, every table",
        cpu_time(largest_table).seconds,
        0.5,
        "s",
    )
    targets.finish()


if __name__ == "__main__":
    main()
