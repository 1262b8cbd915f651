"""The memory that the command line takes to print its largest answers.

python -m benchmarks.output
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import Targets

_MOST_MEGABYTES = 250
_MANY_RESULTS = "d700*1000+d700"


def _peak_megabytes(*arguments: str) -> float:
    """The whole process at its highest, as the system counts it."""
    command = [sys.executable, "-m", "gamecalc", "--budget", "30", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    targets = Targets()

    def measure(what: str, *arguments: str) -> None:
        targets.under(what, _peak_megabytes(*arguments), _MOST_MEGABYTES, "MB")

    for form, flags in {"JSON": ["--json"], "CSV": ["--csv"], "text": []}.items():
        measure(f"{_MANY_RESULTS} as {form}", "dice", _MANY_RESULTS, *flags)
    scenarios = [
        {"name": f"Roll {n}", "calculator": "dice", "inputs": {"formula": f"500d20 + {n}"}}
        for n in range(40)
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scenarios.json")
        file.write_text(json.dumps({"format": 1, "scenarios": scenarios}), encoding="utf-8")
        measure("40 scenarios of 500d20 as JSON", "run", str(file), "--json")
    targets.finish()


if __name__ == "__main__":
    main()
