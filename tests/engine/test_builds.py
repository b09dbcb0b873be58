"""Every build of a kernel plays the same game. Figures come from one of them, and most tests step another."""

import numpy as np
import pytest

from tcgkit.bots import make_bot
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.ruleset import bundled
from tcgkit.runner.driver import DECISIONS, ENDING, TURNS, WINNERS, Driver
from tests.rulesets import counts


@pytest.mark.parametrize("label", [*bundled(), "ninja-slayer/free-for-all for 4", "draft", "Co-operative"])
def test_a_game_that_is_played_whole_is_the_one_that_python_steps_through(label):
    game = Game(counts.ruleset(label))
    seats = range(game.player_count)
    driver = Driver(game, [make_bot(game, "random") for _ in seats], seed=5)
    for deal in range(12):
        decks = [(deal >> seat) % len(game.loadouts) for seat in seats]
        played, choices = driver.choices(deal, np.array([[deal, 0, *decks, *seats]]), 20_000)
        state = game.start(5, deal, decks)
        for choice in choices:
            state.apply(choice)
        stepped = [state.cells[x] for x in (cells.DECISIONS, cells.ENDING, cells.TURN, cells.WINNERS)]
        assert state.over and stepped == list(played.results[0, [DECISIONS, ENDING, TURNS, WINNERS]])


def test_a_build_is_compiled_only_when_it_is_wanted(monkeypatch):
    wanted = []
    monkeypatch.setattr("tcgkit.engine.builds.compile_kernel", lambda *given, **_: wanted.append(given[1]))
    builds = Game("leduc").builds
    assert not wanted
    builds.playing(logging=False)
    assert wanted == [("start", "read")]
