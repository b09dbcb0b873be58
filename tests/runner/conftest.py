from pathlib import Path

import pytest

from tcgkit.ruleset import load
from tcgkit.runner import simulate


@pytest.fixture(scope="session")
def duel():
    return load(Path(__file__).parent / "duel")


@pytest.fixture(scope="session")
def play(duel):
    """`simulate` on the duel, with random bots."""

    def play(games=100, rules=duel, **given):
        return simulate(rules, games, **{"bots": "random", "progress": False, **given})

    return play


@pytest.fixture
def contents():
    """Every file of a folder, to show that it was left alone."""
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="session")
def raffle():
    return load(Path(__file__).parent / "raffle")
