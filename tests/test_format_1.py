"""What tcgkit 0.1.0 wrote still opens. Stored runs and bots are tested with the runner and the bots."""

import json
from pathlib import Path

import pytest

import tcgkit
from tcgkit.engine.scenarios import run_scenarios
from tcgkit.outputs import is_own_page
from tcgkit.runner.playtest_files import open_playtest

STORED = Path(__file__).parent / "format-1"
GAME = STORED / "game"
"""From `tcgkit new`, with a variant that `tune` wrote and a scenario that `play` saved."""


def test_a_game_plays_as_it_did():
    run = tcgkit.simulate(GAME, 200, bots="random", workers=1, progress=False)
    assert run.summary()["digest"] == "c86f824f40147518"


def test_variants_open():
    assert tcgkit.load(GAME / "tuned").params["life"].default == 4
    assert tcgkit.load(GAME / "longer").params["life"].default > tcgkit.load(GAME).params["life"].default


def test_written_and_saved_scenarios_pass():
    assert [each.failure for each in run_scenarios(GAME)] == [None] * 3


@pytest.mark.parametrize("file", sorted(STORED.glob("playtests/*.json")), ids=lambda file: file.stem)
def test_a_playtest_opens_where_it_was_left(file):
    playtest = open_playtest(file)
    assert playtest.choices == json.loads(file.read_bytes())["choices"]
    assert playtest.undo() and not playtest.state.over


def test_a_page_may_be_replaced():
    assert is_own_page(STORED / "rules.html")
