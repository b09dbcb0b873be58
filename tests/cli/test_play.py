"""The commands that take a game to a playtest: new, schema, play and rules."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tcgkit.cli import cli


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tcgkit("new game").exit_code == 0


def tcgkit(words, *typed):
    typing = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(
        cli, words.split(), input=typing, catch_exceptions=False, env={"COLUMNS": "120"}
    )


def play(*typed):
    return tcgkit("play game --bots random --seed 1 --decks quick,sturdy", *typed)


def test_new_refuses_a_second_time():
    assert tcgkit("new game").exit_code == 2


def test_schema_prints_what_new_wrote():
    assert json.loads(tcgkit("schema").stdout) == json.loads(Path("game/rules.schema.json").read_text())


def test_the_bots_hand_is_never_shown():
    # The bot can pay for no Mammoth so early, and the person has none.
    Path("game/decks/sturdy.txt").write_text("20 Mammoth")
    rules = Path("game/rules.yaml")
    rules.write_text(rules.read_text().replace("at_most: 4", "at_most: 20"))
    output = play("1", "log", "board").stdout
    assert "second draws 4 cards" in output
    assert "Mammoth" not in output


def test_a_whole_game_is_saved_in_three_ways():
    output = play(
        *["1"] * 40, "save a.json", "save a.html", "save game/scenarios/a.yaml", "save a.json"
    ).stdout
    assert "You lose. The second player wins: defeat." in output
    assert output.count("Saved") == 3 and "exists already" in output
    assert "You lose" in tcgkit("play a.json").stdout
    assert tcgkit("test game").exit_code == 0
    assert "<html" in Path("a.html").read_text()


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("0", "type a number from 1"),
        ("²", "type a number from 1"),
        ("undo", "nothing to take back"),
        ("card bear", "Bear: unit, cost 4, power 4, toughness 5. Guard (Must be attacked"),
        ("card Mamoth", "did you mean 'Mammoth'"),
        ("save", "a replay (.json)"),
        ("save game/rules.yaml/x.json", "can't write"),
        ("hint", "It puts your chance at"),
        ("pass", "Turn 2, second"),
    ],
)
def test_what_is_typed_gets_an_answer(line, answer):
    result = play(line)
    assert answer in result.stdout and result.exit_code == 0


def test_a_name_is_not_markup():
    for path in [Path("game/cards.csv"), *Path("game/decks").iterdir()]:
        path.write_text(path.read_text().replace("Mammoth", "[/bold] Mammoth"))
    assert "[/bold] Mammoth: unit" in play("card mammoth").stdout


def test_rules_replaces_its_own_page_and_no_other_file():
    assert tcgkit("rules game").exit_code == tcgkit("rules game/longer").exit_code == 0
    assert "life is 25 instead of 15" in Path("rules.html").read_text()
    assert tcgkit("rules game --out game/cards.csv").exit_code == 2
    assert Path("game/cards.csv").read_text().startswith("name,")


@pytest.mark.parametrize(("flags", "cards"), [("", 9), ("--decks quick,sturdy", 40), ("--changed", 1)])
def test_rules_prints_the_cards_asked_for(flags, cards):
    tcgkit(f"rules game/longer --cards {flags}")
    assert Path("cards.html").read_text().count('<div class="card">') == cards


def test_a_table_of_four_takes_few_lines_a_decision():
    result = tcgkit("play euchre --bots random --seed 1 --seat fourth", *["1"] * 12)
    assert "you are fourth, with second on your side" in result.stdout
    assert "You win." in result.stdout or "You lose." in result.stdout
    assert max(part.count("\n") for part in result.stdout.split("> ")) <= 24  # one screen
    refused = tcgkit("play game --seat third")
    assert refused.exit_code == 2 and "no third seat" in refused.stderr
