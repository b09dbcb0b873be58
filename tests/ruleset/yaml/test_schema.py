from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from tcgkit.ruleset import bundled, json_schema, locate, read_yaml, variants

VALIDATOR = Draft7Validator(json_schema())


@pytest.mark.parametrize(
    "folder", [Path(__file__).parents[1] / "sample", *bundled().values()], ids=lambda path: path.name
)
def test_real_files_fit(folder):
    for file in (locate(folder), *variants(folder).values()):
        VALIDATOR.validate(read_yaml(file).plain())


def test_the_schema_is_valid_and_tells_rulesets_from_variants():
    Draft7Validator.check_schema(json_schema())
    assert VALIDATOR.is_valid({"extends": "x", "zones": {"a": "remove"}, "checks": {"c": {"do": "x"}}})
    for wrong in ({"zone": {}}, {"zones": {"a": {"visible": "me"}}}, {"checks": {"c": {"do": "x"}}}):
        assert not VALIDATOR.is_valid({"format": 1, **wrong})
