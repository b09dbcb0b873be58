from pathlib import Path

import pytest

import tcgkit


@pytest.fixture(scope="session")
def toss():
    return tcgkit.load(Path(__file__).parent / "toss")


@pytest.fixture(scope="session")
def combo():
    return tcgkit.load(Path(__file__).parent / "combo")


@pytest.fixture
def quick():
    return {"bots": "random", "replicates": 1, "progress": False, "cache": False}


@pytest.fixture(scope="session")
def lots():
    return tcgkit.load(Path(__file__).parent / "lots", {"third_extra": 0})
