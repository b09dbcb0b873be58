"""The meaning of the language, as scenarios of a game that uses all of it."""

from pathlib import Path

import pytest

from tcgkit.engine.scenarios import read_scenarios


@pytest.mark.parametrize(
    "scenario", read_scenarios(Path(__file__).with_name("workshop")), ids=lambda x: x.name
)
def test_scenario(scenario):
    assert scenario.run().failure is None
