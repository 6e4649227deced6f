"""What every command makes of the ways that people type."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from overkill_bridge.cli import overkill


def run(line):
    return CliRunner().invoke(overkill, line.split(), prog_name="overkill")


@pytest.fixture(autouse=True)
def gear(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gear.csv").write_text("Name,Cost\nBody Armor,400\n")


@pytest.mark.parametrize(
    "line",
    [
        "loot my gear.csv",
        "loot gear.csv --benny Body Armor",
        "loot gear.csv --cards 10D 6S 10C",
        "export gear.csv --out out --name Scrap yard",
        "export --haul 1 --out out --table Friday night",
        "damage --damage 3 --object stone wall",
        "pair --table Friday night game",
    ],
)
def test_a_stray_word_gets_advice_on_quotation_marks(line):
    result = run(line)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert "Put quotation marks around" in result.stderr


@pytest.mark.parametrize("line", ["loot gear.csv --cards 1X", "export --out out", "odds --nope"])
def test_other_mistakes_get_no_such_advice(line):
    result = run(line)
    assert (result.exit_code != 0, "quotation marks" in result.stderr) == (True, False)


@pytest.mark.parametrize("typed", ["six", "2d6", "1.200"])
@pytest.mark.parametrize(
    "line",
    [
        "loot gear.csv --wounds",
        "loot gear.csv --max-wounds",
        "loot gear.csv --seed",
        "odds --overkill",
        "damage --damage",
        "damage --damage 1 --referee",
        "damage --damage 1 --seed",
        "serve --port",
        "demo --port",
    ],
)
def test_what_is_no_whole_number_is_told_what_to_give(line, typed):
    result = run(f"{line} {typed}")
    assert result.exit_code == 2
    assert f"'{line.split()[-1]}': Give a whole number" in result.stderr
    assert f"in digits, not '{typed}'." in result.stderr


def test_whole_numbers_may_be_grouped_and_a_seed_may_be_below_zero():
    hit = json.loads(run("damage --object vault --hps 1,200 --damage 1,001 --seed -3 --json").stdout)
    assert (hit["max_hps"], hit["hps"]) == (1200, 199)


def test_commands_options_and_stats_may_be_in_any_case():
    line = "damage --type gun --exps 500 --damage 1 --stat range=3 --json"
    assert json.loads(run(line.upper()).stdout) == json.loads(run(line).stdout)


@pytest.mark.parametrize("name", ["", "loot", "help"])
def test_help_is_a_command_too(name):
    result = run(f"help {name}")
    assert (result.exit_code, result.stdout) == (0, run(f"{name} --help").stdout)
    assert result.stdout.startswith(f"Usage: overkill {name}")


def test_help_on_an_unknown_command_says_so():
    assert "No such command 'lute'" in run("help lute").stderr
