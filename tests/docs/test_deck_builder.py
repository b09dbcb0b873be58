"""The cookbook's deck-builder, and how a game of it reads in the terminal."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tcgkit.balance.cards import usage
from tcgkit.cli import cli
from tcgkit.engine.scenarios import run_scenarios
from tcgkit.ruleset import load
from tcgkit.runner import simulate

GAME = Path(__file__).parents[2] / "docs" / "deck-builder"


def tcgkit(*words, typed=""):
    result = CliRunner().invoke(cli, list(map(str, words)), input=typed, env={"COLUMNS": "200"})
    assert result.exit_code == 0, result.output
    return result.stdout


def test_it_passes_its_scenarios():
    assert {each.failure for each in run_scenarios(GAME)} == {None}


def test_a_copy_checks_without_a_warning(tmp_path):
    tcgkit("new", tmp_path, "--from", GAME)
    *files, totals, games, endings = tcgkit("check", tmp_path, "--games", 100).splitlines()
    assert [line.split()[0] for line in files] == ["read", "read"]
    assert totals.endswith("15 cards, 15 playable, 0 need effects") and "0 errors, 0 capped" in games
    assert endings.startswith("Endings: sold_out ")


@pytest.fixture(scope="module")
def played():
    return tcgkit("play", GAME, "--bots", "random", "--seed", 3, typed="unseen\n" + "2\n" * 12)


def test_the_board_shows_the_score_and_no_bookkeeping(played):
    assert "second  coins 0  fame 3" in played and "copies" not in played


def test_a_run_of_moves_is_one_line(played):
    assert "second draws 5 cards" in played


def test_an_option_shows_its_cards_text_rather_than_its_code(played):
    options = [line for line in played.splitlines() if line.strip().startswith("2 Play ")]
    assert options and not any("play:" in line for line in options)


def test_the_hidden_cards_can_be_listed(played):
    assert "Hidden in second's deck (5) and second's hand (5): Penny ×7, Raft ×3" in played


def test_starting_cards_that_are_never_a_choice_are_not_called_dead():
    run = simulate(GAME, 40, bots="random", detail=True, progress=False)
    status = usage.card_table(load(GAME), run.games, run.cards, run.counters).set_index("card")["status"]
    assert status["Penny"] == status["Raft"] == usage.PASSIVE
