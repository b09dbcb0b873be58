"""A tweak of parameters takes over the program that is at hand."""

import pytest

from tcgkit.compiler import compile_ruleset, program_of
from tcgkit.ruleset import load, overlay

GRID = {"params": {"wide": {"default": 2, "range": [1, 4]}}, "zones": {"mat": {"grid": [1, "wide"]}}}


@pytest.mark.parametrize(("settings", "is_shared"), [({"ante": 2}, True), ({"wide": 3}, False)])
def test_a_tweak_has_the_program_that_compiling_it_gives(settings, is_shared):
    base = overlay(load("leduc"), GRID)
    before, tweaked = program_of(base), base.tweak(settings)
    found, fresh = program_of(tweaked), compile_ruleset(tweaked)
    assert (found.catalog is before.catalog) == is_shared
    assert found.source == fresh.source and found.tables(()) == fresh.tables(()) != before.tables(())
