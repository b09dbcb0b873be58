"""The cookbook's recipes, read from the page itself."""

import functools
from pathlib import Path

import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.engine.scenarios import run_scenarios
from tcgkit.engine.scenarios.files import read_file
from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.ruleset import load, overlay
from tcgkit.ruleset.spelling import slug
from tcgkit.ruleset.yaml.parser import parse_yaml
from tests.rulesets.counts import COOKBOOK, DOCS, RECIPES, WHOLE_GAMES, ruleset

VARIANTS = {name: text for name, text in RECIPES.items() if name not in WHOLE_GAMES}


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    new_ruleset(folder)
    return folder


@pytest.fixture(scope="module")
def scenarios(starter):
    # All the recipes at once, so that machine code is made only once.
    rules = functools.reduce(overlay, map(parse_yaml, VARIANTS.values()), load(starter))
    return read_file(rules, Path(__file__).with_name("cookbook.yaml"))


def test_every_block_is_a_recipe():
    assert len(RECIPES) == COOKBOOK.count("```yaml") > 0


@pytest.mark.parametrize("name", VARIANTS)
def test_a_recipe_is_a_variant_by_itself(starter, name):
    (starter / "variants" / "idea.yaml").write_text("extends: ..\n" + RECIPES[name])
    assert compile_ruleset(load(starter / "idea")).source != compile_ruleset(load(starter)).source


@pytest.mark.parametrize("name", VARIANTS)
def test_a_recipe_does_what_it_says(scenarios, name):
    assert [each.run().failure for each in scenarios if name in each.covers] == [None]


@pytest.mark.parametrize("name", WHOLE_GAMES)
def test_a_whole_game_does_what_it_says(name):
    scenarios = read_file(ruleset(name), Path(__file__).with_name("recipes") / f"{slug(name)}.yaml")
    assert {each.run().failure for each in scenarios} == {None}


def test_the_draft_passes_its_scenarios():
    assert {each.failure for each in run_scenarios(DOCS / "draft")} == {None}
