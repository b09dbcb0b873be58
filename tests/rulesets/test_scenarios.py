"""Every bundled scenario."""

import pytest

from tcgkit.engine.scenarios import read_scenarios
from tcgkit.ruleset import bundled, variants

SOURCES = [source for name in bundled() for source in (name, *(f"{name}/{each}" for each in variants(name)))]
# The conformance suite runs beside this one. From opposite ends, the two compile each game only once.
SOURCES.reverse()
SCENARIOS = [pytest.param(x, id=f"{source}: {x.name}") for source in SOURCES for x in read_scenarios(source)]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario):
    assert scenario.run().failure is None
