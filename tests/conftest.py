import json
import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from gamecalc.cli.main import main

# Workers and the servers that they start inherit this. BLAS threads would only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _settings(monkeypatch):
    """The budget is generous, so that no answer depends on the machine's speed."""
    monkeypatch.setenv("GAMECALC_BUDGET", "20")
    for name in ("GAMECALC_BASE_URL", "GAMECALC_MAX_ROWS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def usual_budget(_settings, monkeypatch):
    monkeypatch.delenv("GAMECALC_BUDGET")


@pytest.fixture
def cli():
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.fixture
def cli_json(cli):
    def run(*arguments):
        done = cli(*arguments, "--json")
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)

    return run
