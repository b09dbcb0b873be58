import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import tcgkit
from tcgkit.cli import cli

GAMES = Path(__file__).parents[1] / "experiments"
TOSS, COMBO = str(GAMES / "toss"), str(GAMES / "combo")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    common = ["--bots", "random", "--games", "400", "--replicates", "1"]
    result = CliRunner().invoke(cli, [arguments[0], *common, *arguments[1:]], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_compare_prints_the_agreed_json():
    result = run("compare", TOSS, "long", "--try", "edge=30,rounds=5", "--set", "nudge=1", "--json")
    long, tweak = json.loads(result.stdout)["variants"]
    assert (long["name"], long["changes"]) == ("toss/long", ["rounds is 8 instead of 4"])
    expected = {"base": 4, "variant": 5, "difference": 1, "verdict": "changed"}
    assert tweak["metrics"]["mean_turns"].items() >= expected.items()
    assert tweak["metrics"]["first_score"]["high"] < 0
    assert "roughly" in result.stderr


def test_compare_shows_a_turned_deal_and_keeps_names_as_text():
    dud = "cards.Dud <b>$x$</b>.power=1"
    result = run("compare", COMBO, "--try", f"cards.Plain 6.power=20,{dud}", "--replay", "--out", "page")
    assert "Under the base:" in result.stdout
    page = Path("page/index.html").read_text()
    assert "<svg" in page
    assert "The game under the base" in page
    assert "Dud &lt;b&gt;$x$&lt;/b&gt;" in page
    assert "<b>" not in page


def test_a_folders_page_replaces_only_one_that_tcgkit_made():
    for _ in range(2):
        run("compare", TOSS, "long", "--out", "page")
    Path("page/index.html").write_text("mine")
    assert "isn't a page that tcgkit made" in run("compare", TOSS, "long", "--out", "page", status=2).stderr
    assert Path("page/index.html").read_text() == "mine"


def test_games_in_error_fail_the_command():
    assert "400 games ended in error" in run("compare", TOSS, "--try", "divisor=0", status=1).stderr


@pytest.mark.parametrize("keys", [["rounds=1..3"], ["colour"], ["rounds=1,2", "extra_round"]])
def test_sweep_writes_a_page(keys):
    data = json.loads(run("sweep", TOSS, *keys, "--json", "--out", "sweep.html").stdout)
    for point in data["points"]:
        turns = point["settings"].get("rounds", 4) + point["settings"].get("extra_round", 0)
        assert point["metrics"]["mean_turns"]["estimate"] == turns
    assert "<svg" in Path("sweep.html").read_text()


def test_rulings_names_the_sentences_to_clarify():
    assert "how they are read: visitor_bonus, extra_round." in run("rulings", TOSS, "--out", "page").stdout
    assert "Takes 20 points." in Path("page/index.html").read_text()


def test_tune_writes_a_variant_and_replaces_none():
    arguments = ["tune", TOSS, "--vary", "rounds=5..7", "--target", "mean_turns=6"]
    run(*arguments)
    assert json.loads(run(*arguments, "--json", "--out", "page.html").stdout)["variant"] == "tuned-2.yaml"
    assert tcgkit.load("tuned-2.yaml").params["rounds"].default == 6
    assert "<svg" in Path("page.html").read_text()
    assert "exists already" in run(*arguments, "--out", "tuned.yaml", status=2).stderr


def test_decks_writes_lists_that_can_be_played():
    Path("found").mkdir()
    Path("found/found-1.txt").write_text("mine")
    run("decks", COMBO, "--generations", "2", "--population", "4", "--out", "found")
    assert Path("found/found-1.txt").read_text() == "mine"
    assert len(tcgkit.simulate(COMBO, 2, bots="random", decks="found/found-1-2.txt", progress=False)) == 2
    assert "<svg" in Path("found/index.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["compare", TOSS], "name a variant"),
        (["compare", TOSS, "--try", "edge"], "KEY=VALUE"),
        (["compare", TOSS, "--try", "edge=1", "--precision", "5"], "such as 0.01"),
        (["compare", TOSS, "--try", "edge=1", "--bots", "learned"], "at least 2 replicates"),
        (["rulings", "goofspiel"], "has no rulings"),
        (["tune", TOSS, "--vary", "edge=1..2", "--target", "first_score=50"], "between 0 and 1"),
        (["tune", TOSS, "--vary", "edge=1..2", "--target", "turns=5"], "did you mean 'mean_turns'"),
        (["tune", TOSS, "--vary", "edge=1..2", "--target", "deck_spread=0"], "have no deck_spread"),
        (["decks", TOSS], "no decks to search"),
    ],
)
def test_bad_input_is_explained(arguments, cause):
    assert cause in run(*arguments, status=2).stderr
