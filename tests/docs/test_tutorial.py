"""Follows the tutorial from an empty folder: its files, then its commands."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tcgkit.cli import cli
from tcgkit.engine.scenarios import run_scenarios
from tcgkit.ruleset import fingerprint, load

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "tutorial.md").read_text(encoding="utf-8")
SAID = {
    "check": "12 cards, 12 playable, 0 need effects",
    "test": "1 passed, 0 failed",
    "compare": "first_score",
}


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    *rules, scenario, variant = blocks("yaml")
    militia, slingers = blocks("text")
    files = {
        "rules.yaml": "\n".join(rules),
        "cards.csv": blocks("csv")[0],
        "decks/militia.txt": militia,
        "decks/slingers.txt": slingers,
        "scenarios/battle.yaml": scenario,
        "variants/fair.yaml": variant,
    }
    for name, text in files.items():
        assert f"`bridges/{name}`" in PAGE
        (tmp_path / "bridges" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bridges" / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "bridges"


@pytest.mark.parametrize("file", ["rules.yaml", "variants/fair.yaml"])
def test_the_page_builds_the_finished_game(folder, file):
    assert fingerprint(load(folder / file)) == fingerprint(load(DOCS / "tutorial" / file))


def test_the_finished_game_passes_its_scenarios():
    assert {each.failure for each in run_scenarios(DOCS / "tutorial")} == {None}


@pytest.mark.parametrize("line", "".join(blocks("sh")).splitlines())
def test_a_command_of_the_page_works(folder, line):
    _, *words = line.split()
    fewer = ["--games", "200", "--effort", "0.2"] if words[0] in ("report", "compare") else []
    result = CliRunner().invoke(cli, [*words, *fewer], input="1\nquit\n", catch_exceptions=False)
    assert result.exit_code == 0 and result.stdout, result.output
    if said := SAID.get(words[0]):
        assert said in result.stdout and f"`{said}`" in PAGE
