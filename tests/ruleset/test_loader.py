import subprocess
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from tcgkit.ruleset import InputError, load, locate, overlay, sources, variants
from tcgkit.ruleset.loader import may_extend
from tcgkit.ruleset.model import Code, Stat
from tcgkit.ruleset.yaml.parser import parse_yaml


def test_shorthands(sample):
    assert sample.name == "sample"
    assert (sample.params["life"].default, sample.params["life"].range) == (5, (0, 20))
    assert sample.rulings["strike_back"].default is False
    assert sample.zones["field"].grid == (Code("2"), Code("5"))
    assert [(e.card, e.count) for e in sample.zones["market"].start] == [
        ("Wolf", 2),
        ("Dire Wolf", 2),
        ("Crab", 2),
    ]
    assert sample.stats["tribes"] == Stat(type="tribe", many=True)
    assert sample.stats["power"] == Stat(type="number")
    assert sample.card_state["tired"].start == Code("False")
    assert list(sample.keywords) == ["guard", "first_strike", "armor"]
    assert sample.events["hit"] == Code("hit(player, card)")
    assert sample.verbs["draw"].signature == Code("draw(n, player=me)")
    assert sample.verbs["rest"].can == Code("not self.tired")
    assert sample.card_types["unit"].active_in == ("field",)
    assert sample.cards["Rebel"].stats == {"royal": False}


def test_code_is_placed_at_its_first_line_of_text(game):
    ruleset = game.load()
    assert str(ruleset.verbs["draw"].do.place) == f"rules.yaml:{game.line('for _ in range')}"
    assert ruleset.actions["play"].do.place.line == game.line("do: move(card")
    assert str(ruleset.cards["Crab"].effect.place) == "cards.csv:4 (cell H4)"


def test_on_no_and_leading_zeros(small):
    small.add(
        "params: {on: 010, low: -5}\nzones: {z: {shared: no}}\ngame_state: {done: no, who: null, 체력: 010}"
    )
    ruleset = small.load()
    assert (ruleset.params["on"].default, ruleset.params["low"].range) == (10, (-20, 0))
    assert ruleset.zones["z"].shared is False
    assert {k: v.start.text for k, v in ruleset.game_state.items()} == {
        "done": "False",
        "who": "none",
        "체력": "10",
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("title:", "titel:", "did you mean 'title'?"),
        ("visible: nobody", "visible: nobdy", "did you mean 'nobody'?"),
        ("active_in: field", "active_in: feild", "unknown zone 'feild'; did you mean 'field'?"),
        ("[play, rescue]", "[paly, rescue]", "did you mean 'play'?"),
        ("step: main", "step: begin", "two steps are named 'begin'"),
        ("rarity: rarity,", "rarity: rarty,", "did you mean 'rarity'?"),
        ("of: it.rescue", "of: it.rescu", "did you mean 'rescue'?"),
        ("(unit, spell)", "(unit, spel)", "unknown card type 'spel'; did you mean 'spell'?"),
        ("copies == name_and_alias", "copies == name_nd_alias", "did you mean 'name_and_alias'?"),
        ("ultra_rare: 1}", "ultrarare: 1}", "did you mean 'ultra_rare'?"),
        ("count: packs", "count: open('x')", "a deck format can't"),
        ("grid: [2, 5]", "grid: [2, lif]", "did you mean 'life'?"),
        ("grid: [2, 5]", "grid: 2", "a list of 2"),
        ("default: 2,", "default: 9,", "outside its range of 1 to 3"),
        ("[false, true]", "[false, 2]", "all true or false"),
        ("left:", "class:", "reserved word"),
        ("left:", "cards left:", "try 'cards_left'"),
        ("do: draw(1)", "do: draw(me, 1)", "put that value in quotes"),
        ("leader, royal: true", "leader, royl: true", "did you mean 'royal'?"),
        ("Rebel: {type: leader}", "Rebel: {type: leeder}", "did you mean 'leader'?"),
        ("{lose: len", "{win: x, lose: len", "exactly one of"),
        ("format: 1", "format: 2", "upgrade tcgkit"),
    ],
)
def test_one_mistake_gives_one_problem_at_its_line(game, old, new, cause):
    line = game.line(old)
    game.edit("rules.yaml", old, new)
    problem = game.problem()
    assert problem.startswith(f"rules.yaml:{line}: ")
    assert cause in problem


def test_all_problems_come_at_once(game):
    game.edit("rules.yaml", "format: 1\n", "")
    game.edit("rules.yaml", "[play, rescue]", "[paly]")
    game.edit("cards.csv", "unit,3", "unit,X")
    game.edit("decks/pack.txt", "Crab", "Crabb")
    assert sorted(p.split(":")[0] for p in game.problems()) == [
        "cards.csv",
        "decks/pack.txt",
        *["rules.yaml"] * 2,
    ]


def test_a_variant_merges_by_name(game):
    source = game.variant("""
params: {life: 2}
rulings: {copies: name_and_alias}
zones: {deck: {start: [2 wolf, Crab]}, extra: {start: all}}
verbs: {draw: nothing(), rest: {can: remove}}
metrics: {left: remove}
turn:
  - {step: begin, remove: true}
  - {step: main, at_most: 1}
  - {step: early, before: main}
  - {step: last}
  - {step: late, after: main}
cards: {WOLF: {power: 9}, Rebel: remove, Imp: {type: spell, cost: 1, rarity: Ultra Rare}}
decks: {pack: remove, other: [3 Imp, 3 Crab]}
set: {cards.crab.cost: 0}
""")
    ruleset = load(source)
    assert ruleset.name == "sample/v"
    assert (ruleset.params["life"].default, ruleset.params["life"].range) == (2, (0, 20))
    assert ruleset.rulings["copies"].default == "name_and_alias"
    assert ruleset.zones["deck"].visible == "nobody"
    assert [(e.card, e.count) for e in ruleset.zones["deck"].start] == [("Wolf", 2), ("Crab", 1)]
    assert [e.card for e in ruleset.zones["extra"].start] == list(ruleset.cards)
    assert [e.card for e in ruleset.zones["market"].start] == ["Wolf", "Crab"]
    assert ruleset.verbs["draw"].signature.text == "draw(n, player=me)"
    assert ruleset.verbs["rest"].can is None and not ruleset.metrics and "Rebel" not in ruleset.cards
    assert [step.step for step in ruleset.turn] == ["early", "main", "late", "last"]
    assert ruleset.turn[1].offer == ("play", "rescue")
    assert (ruleset.cards["Wolf"].stats["cost"], ruleset.cards["Wolf"].stats["power"]) == (1, 9)
    assert ruleset.cards["Imp"].stats["rarity"] == "ultra_rare"
    assert list(ruleset.decks) == ["other"]


def test_a_variant_s_sheet_changes_only_its_filled_cells(game):
    game.write("variants/patch.csv", "name,cost,power\nwolf,,7\n")
    wolf = load(game.variant("sheets: patch.csv")).cards["Wolf"]
    assert (wolf.stats["cost"], wolf.stats["power"], wolf.effect.text) == (1, 7, "Guard")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("metrics: {lefty: remove}", "did you mean 'left'?"),
        ("turn: [{step: x, after: mian}]", "did you mean 'main'?"),
        ("cards: {Crab: remove}", "decks/pack.txt:3: deck 'pack': unknown card 'Crab'"),
        ("params: {deck_size: 7}", "deck has 6 cards; built needs 7"),
        ("set: {lif: 1}", "variants/v.yaml:2: unknown parameter or ruling 'lif'"),
    ],
)
def test_mistakes_in_variants(game, text, cause):
    assert cause in game.problem(game.variant(text))


def test_circular_extends(game):
    game.write("variants/a.yaml", "extends: b.yaml")
    game.write("variants/b.yaml", "about: B\nextends: a.yaml")
    assert game.problem(game.folder / "a").startswith("variants/b.yaml:2: `extends` goes round in a circle")


@pytest.mark.parametrize("how", ["relative", "absolute", "link"])
def test_files_outside_the_folder_are_not_read(small, how):
    outside = small.write("../other.csv", "name,type,cost\nA,spell,1")
    (small.folder / "link.csv").symlink_to(outside)
    small.add("sheets: " + {"relative": "../other.csv", "absolute": str(outside), "link": "link.csv"}[how])
    assert "outside the ruleset's folder" in small.problem()


def test_bundled_names(game, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "bundled", lambda: {"sample": game.folder})
    assert locate("sample") == game.folder / "rules.yaml"
    assert list(variants("sample/long")) == ["long"]
    (tmp_path / "mine.yaml").write_text("extends: sample/long")
    assert load(tmp_path / "mine.yaml", {"packs": "3"}).params["life"].default == 20
    assert "did you mean 'sample'?" in game.problem("smaple")
    assert "did you mean 'long'?" in game.problem("sample/lnog")


@pytest.mark.parametrize("name", ["rules.yaml.txt", "rules.yml", "rule.yaml"])
def test_misnamed_rules_are_pointed_out(game, name):
    (game.folder / "rules.yaml").rename(game.folder / name)
    assert game.problem().endswith(f"holds no rules.yaml; rename {name} to that")


def test_a_game_of_one_s_own_is_suggested_from_beside_it_and_from_inside(game, monkeypatch):
    assert game.problem("sample") == "this folder is 'sample' itself, so write `.` for it"
    monkeypatch.chdir(game.folder.parent)
    assert game.problem("sampel") == "unknown ruleset 'sampel'; did you mean 'sample'?"


def test_a_misspelt_card_in_a_variant_is_not_just_called_unfinished(game):
    assert game.problems(game.variant("cards: {Krakn: {cost: 6}}"))[-1].endswith("did you mean 'Kraken'?")
    assert "needs a type" in game.problem(game.variant("cards: {Squid: {cost: 6}}"))


def test_a_missing_space_is_not_blamed_on_a_comma(game):
    game.edit("rules.yaml", "visible: owner", "visible:owner")
    assert game.problem().endswith("put a space after `visible:`")


def test_overlay(sample):
    changed = overlay(sample, parse_yaml("cards: {Dummy: {type: leader}}"))
    assert changed.name == "sample" and "Dummy" in changed.cards and "Dummy" not in sample.cards
    with pytest.raises(InputError, match=r"scene\.yaml:2: 'Dummy' has no cost"):
        overlay(sample, parse_yaml("cards:\n  Dummy: {type: spell, rarity: rare}", "scene.yaml"))


def test_a_file_past_the_size_limit_is_refused(small):
    small.add("#" * 2**20)
    assert "limit of 1 MB" in small.problem()


def test_importing_is_light():
    code = "import sys, tcgkit.ruleset; sys.exit('numpy' in sys.modules or 'pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_only_another_drive_is_extended_by_a_whole_path():
    names = ("../game", "D:/game/rules.yaml", "c:/game/rules.yaml", "D:game", "/game", "//host/share/game")
    file = PureWindowsPath("C:/work/tuned.yaml")
    assert [may_extend(PureWindowsPath(name), file) for name in names] == [True, True, *[False] * 4]
    assert not may_extend(PurePosixPath("/game"), PurePosixPath("/work/tuned.yaml"))


def test_a_number_in_quotes_and_rules_pasted_with_their_fence(small):
    small.add("tolerances: {first_score: '0.05'}")
    assert small.load().tolerances == {"first_score": 0.05}
    small.write("rules.yaml", f"```yaml\n{small.read('rules.yaml')}```\n")
    assert small.problem() == "rules.yaml:1: this line is Markdown's mark around code; delete it"
