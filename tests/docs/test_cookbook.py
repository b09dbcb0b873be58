"""The cookbook's recipes, read from the page itself."""

import functools
import re
from pathlib import Path

import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.engine.scenarios.files import read_file
from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.ruleset import load, overlay
from tcgkit.ruleset.yaml.parser import parse_yaml

PAGE = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## ([^\n]+)\n(?:(?!^## ).)*?```yaml\n(.*?)```", PAGE, re.M | re.S))


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    new_ruleset(folder)
    return folder


@pytest.fixture(scope="module")
def scenarios(starter):
    # All the recipes at once, so that machine code is made only once.
    rules = functools.reduce(overlay, map(parse_yaml, RECIPES.values()), load(starter))
    return read_file(rules, Path(__file__).with_name("cookbook.yaml"))


def test_every_block_is_a_recipe():
    assert len(RECIPES) == PAGE.count("```yaml") > 0


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_is_a_variant_by_itself(starter, name):
    (starter / "variants" / "idea.yaml").write_text("extends: ..\n" + RECIPES[name])
    assert compile_ruleset(load(starter / "idea")).source != compile_ruleset(load(starter)).source


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_does_what_it_says(scenarios, name):
    assert [each.run().failure for each in scenarios if name in each.covers] == [None]
