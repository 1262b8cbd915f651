"""The examples in the README and the manual give what they say."""

import doctest
import re
import shlex
from fractions import Fraction

import pytest

import gamecalc
from tests.known import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
TEXT = "\n".join(path.read_text("utf-8") for path in PAGES.values())


@pytest.mark.parametrize("name", ["README.md", "guide.md", "dice.md", "interfaces.md"])
def test_python_examples(name):
    failed, tried = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize(("command", "output"), re.findall(r"\$ gamecalc (.*)\n([^`]*)", TEXT))
def test_commands(cli, command, output):
    assert cli(*shlex.split(command)).stdout == output


@pytest.mark.parametrize(
    ("formula", "mean"),
    re.findall(r"\| `([^`]*)` \| ([0-9/]+) \|", PAGES["dice.md"].read_text("utf-8")),
)
def test_notation_examples(formula, mean):
    assert gamecalc.odds(formula).mean == Fraction(mean)


@pytest.mark.parametrize(("language", "command"), [("json", "run"), ("csv", "playtest")])
def test_example_files(cli, tmp_path, language, command):
    (path := tmp_path / "example").write_text(re.search(f"```{language}\n([^`]*)", TEXT)[1])
    assert cli(command, path).exit_code == 0


def test_the_example_calculator():
    source = re.search(
        r"```python\n(from typing [^`]*)", PAGES["architecture.md"].read_text("utf-8")
    )
    defined = {}
    exec(source[1], defined)
    assert defined["coin_run"](flips=2).metrics["all_heads"] == 0.25


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"python3 .*pytest.*", PAGES["README.md"].read_text("utf-8"))[0]
    assert command in (ROOT / ".ci" / "run").read_text()
