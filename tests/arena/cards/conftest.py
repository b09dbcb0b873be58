from pathlib import Path

import pytest

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.ruleset import load, overlay

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def draft():
    return load(HERE / "draft")


@pytest.fixture(scope="session")
def market():
    return load(HERE / "market")


@pytest.fixture(scope="session")
def race():
    return load(HERE.parents[1] / "balance" / "race")


@pytest.fixture(scope="session")
def alone(market):
    """One player needs 20 points, and starts with 0 to 24. So each point is 4% of a win, exactly."""
    return overlay(market.tweak(players=1, luck=25), {"endings": {"closed": {"goal": 20}}})


@pytest.fixture(scope="session")
def dealing(market):
    """Nobody chooses. Whoever starts behind is dealt a third card."""
    deal = "me.points = random(range(40))\nmove(top(supply, 2 if me.points > 19 else 3), me.goods)"
    setup, turn = {"step": "open", "do": "shuffle(supply)", "each": deal}, {"step": "shop", "when": "False"}
    return overlay(market, {"setup": [setup], "turn": [turn, {"step": "restock", "do": "me.rich = 0"}]})


@pytest.fixture(scope="session")
def arena_of():
    def made(ruleset, seed=1, bots="random", workers=1, **more):
        how = {"cache": False, "progress": False, "replicates": 1} | more
        return Arena.of(Plan(games=0, seed=seed, bots=bots, workers=workers, **how), ruleset)

    return made
