import json
from pathlib import Path, PureWindowsPath

import jsonschema
import pytest
from ruamel.yaml import YAML

from tcgkit.compiler import compile_ruleset
from tcgkit.engine.scenarios import run_scenarios
from tcgkit.outputs import rulesets
from tcgkit.outputs.rulesets import new_ruleset, write_variant
from tcgkit.ruleset import InputError, bundled, fingerprint, load, variants

SAMPLE = Path(__file__).parents[1] / "ruleset" / "sample"


def test_the_starter_is_clean_and_passes_its_scenarios(tmp_path):
    new_ruleset(tmp_path / "game")
    assert compile_ruleset(load(tmp_path / "game")).warnings == ()
    assert [each.failure for each in run_scenarios(tmp_path / "game")] == [None, None]


@pytest.mark.parametrize("name", ["rules.yaml", "variants/longer.yaml"])
def test_the_editor_comment_leads_to_a_schema_that_accepts_the_file(tmp_path, name):
    new_ruleset(tmp_path)
    text = (tmp_path / name).read_text()
    schema = (tmp_path / name).parent / text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    validator = jsonschema.Draft7Validator(json.loads(schema.read_text()))
    data = YAML(typ="safe", pure=True).load(text)
    assert validator.is_valid(data) and not validator.is_valid(data | {"zoens": {}})


@pytest.mark.parametrize("name", bundled())
def test_a_copy_is_the_same_game(tmp_path, name):
    new_ruleset(tmp_path / "mine", name)
    assert fingerprint(load(tmp_path / "mine")) == fingerprint(load(name))
    assert list(variants(tmp_path / "mine")) == list(variants(name))


def test_a_copy_extends_its_own_rules_and_what_lies_outside(tmp_path):
    new_ruleset(tmp_path / "base")
    (tmp_path / "old" / "variants").mkdir(parents=True)
    (tmp_path / "old" / "rules.yaml").write_text("extends: ../base\nparams: {life: 7}\n")
    (tmp_path / "old" / "variants" / "a.yaml").write_text("extends: old  # by name\n")
    (tmp_path / "old" / "variants" / "b.yaml").write_text("extends: 'old/a'\n")
    new_ruleset(tmp_path / "far" / "new", tmp_path / "old")
    rules = tmp_path / "far" / "new" / "rules.yaml"
    rules.write_text(rules.read_text().replace("life: 7", "life: 9"))
    assert load(rules.parent / "b").params["life"].default == 9


def test_nothing_is_written_if_any_file_exists(tmp_path):
    (tmp_path / "cards.csv").write_text("mine")
    with pytest.raises(InputError, match=r"cards\.csv: this exists already"):
        new_ruleset(tmp_path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("cards.csv", "mine")]


def test_a_failure_half_way_leaves_no_files(tmp_path):
    (tmp_path / "scenarios").write_text("a file where a folder must go")
    with pytest.raises(InputError, match="can't write"):
        new_ruleset(tmp_path)
    assert [each.name for each in tmp_path.rglob("*") if each.is_file()] == ["scenarios"]


def test_write_variant(tmp_path):
    settings = {"life": "7", "strike_back": True, "cards.Café Brew.effect": "on appear: draw(3)"}
    path = write_variant(SAMPLE, settings, tmp_path / "out" / "tuned.yaml", "Why: because.")
    written = load(path)
    assert (written.params["life"].default, written.about) == (7, "Why: because.")
    assert written.cards["Café Brew"].effect.text == "on appear: draw(3)"
    with pytest.raises(InputError, match="exists already"):
        write_variant(SAMPLE, {"life": 1}, path)
    assert load(path) == written


def test_a_ruleset_on_another_drive_is_extended_by_its_whole_path():
    home, base = PureWindowsPath("D:/tuned"), PureWindowsPath("C:/games/mine/rules.yaml")
    assert rulesets._path_from(home, base) == "C:/games/mine/rules.yaml"
