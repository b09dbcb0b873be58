import json

import pytest

from tests.ruleset.sheets.samples import CARDS, cards

WOLF = {"type": "unit", "cost": 3.0, "Power": "2", "effect": "Guard"}
BOLT = {"type": "spell", "cost": 1, "effect": None}
LISTED = [{"name": "Wolf", **WOLF}, {"name": "Bolt", **BOLT}]


@pytest.mark.parametrize(
    "data", [LISTED, {"cards": LISTED}, {"Wolf": WOLF, "Bolt": BOLT}, dict(zip("12", LISTED, strict=True))]
)
def test_cards_json_is_read(small, data):
    small.write("cards.json", json.dumps(data, indent="\t"))
    assert cards(small) == CARDS


def test_lists_flags_and_other_keys(game):
    crab = {
        "name": "Eel",
        "type": "unit",
        "cost": 1,
        "power": 1,
        "rarity": "rare",
        "tribes": ["beast", "sea folk"],
    }
    game.write(
        "more.json", json.dumps([crab, {"name": "Duke", "type": "leader", "royal": True, "art": {"by": "A"}}])
    )
    game.add("sheets: more.json")
    found = game.load().cards
    assert found["Eel"].stats["tribes"] == ("beast", "sea_folk")
    assert (found["Duke"].stats, found["Duke"].notes) == ({"royal": True}, {"art": '{"by": "A"}'})


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            '[{"name": "Ant", "cost": 1},\n{"name": "Bee", "cost": "X"}]',
            "(cell cost of entry 2): cost of 'Bee'",
        ),
        ('[{"name": "Ant",\n"cost": }]', "cards.json:2: this is not valid JSON"),
        ('[{"name": "Ant", "cost": 1, "cost": 2}]', "the key 'cost' twice"),
        ('{"version": 1}', "expected a list of objects"),
        ('[{"a":' * 100_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_mistakes(plain, text, problem):
    plain.write("cards.json", text)
    assert problem in plain.problem()
