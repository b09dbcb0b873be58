import json
from pathlib import Path

import pytest

from tcgkit.ruleset import InputError, fingerprint, from_data, load, to_data


def test_a_round_trip_keeps_order_and_places_but_no_absolute_path(game, monkeypatch):
    monkeypatch.chdir(game.folder / "decks")
    ruleset = load(game.folder / "long", {"deck_size": 9})
    text = json.dumps(to_data(ruleset), sort_keys=True)
    restored = from_data(json.loads(text))
    assert restored == ruleset and fingerprint(restored) == fingerprint(ruleset)
    assert str(game.folder.parent) not in text
    assert str(restored.cards["Crab"].effect.place) == "sample/cards.csv:4 (cell H4)"


def test_what_was_stored_in_format_1_opens_with_its_fingerprint():
    old = json.loads((Path(__file__).parents[1] / "format-1" / "ruleset.json").read_text(encoding="utf-8"))
    ruleset = from_data(old["stored"])
    assert ruleset.params["deck_size"].default == 9
    assert ruleset.cards["Dire Wolf"].stats["tribes"] == ("beast", "sea_folk")
    assert fingerprint(ruleset) == old["fingerprint"]
    assert to_data(ruleset) == old["stored"]


def test_the_fingerprint_follows_play_alone(game, sample):
    game.edit("rules.yaml", "title: Sample", "\n\ntitle: Other")
    game.edit("rules.yaml", "Cards in a deck.", "Size.")
    game.edit("cards.csv", "Sinks a ship.", "Eats a ship.")
    assert fingerprint(game.load()) == fingerprint(sample)
    changes = [{}, {"life": 6}, {"strike_back": True}, {"cards.wolf.power": 0}, {"cards.wolf.effect": ""}]
    assert len({fingerprint(sample.tweak(each)) for each in changes}) == len(changes)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "in format 2"),
        ('"default": 5', '"default": 500', "outside its range"),
        ('"default": 5', '"default": "5"', "wrong kind"),
        ('"nobody"', '"anybody"', "wrong kind"),
        ('["life"', '["a b"', "can't be a name"),
        ('["cost", 1]', '["cost", "1"]', "not a number"),
        ('"default": 5', '"defualt": 5', "ruleset.params.default: required"),
        ('"title"', '"titel"', "titel"),
        ('["common", "rare", "ultra_rare"]', '"common"', "wrong kind"),
        ('["packs", {', '["life", {', "given twice"),
        ('"Sample"', r'"\ud800"', "wrong kind"),
        ('"default": 5', '"default": 5000000000', "too large"),
        ('"rules.yaml"', '"/rules.yaml"', "relative path"),
    ],
)
def test_stored_data_is_checked(game, old, new, cause):
    text = json.dumps(to_data(game.load()))
    with pytest.raises(InputError, match=cause):
        from_data(json.loads(text.replace(old, new, 1)))
