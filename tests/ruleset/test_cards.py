import pytest

from tcgkit.ruleset import InputError, loadout, loadout_names
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.spelling import slug

TWINS = [
    "Hawk",
    "Hawk+",
    "Hawk++",
    "Hawk-",
    "Hawk*",
    "Hawk★",
    "Hawk!",
    "Hawk +1",
    "Hawk -1",
    "Hawk 1",
    "มา",
    "ม้า",
]


def with_cards(game, names):
    game.write("cards.csv", "name,cost\n" + "".join(f"{name},1\n" for name in names))
    return game.load()


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Old King’s Guard", "old-kings-guard"),
        ("Hawk+", "hawk-plus"),
        ("Fire & Ice", "fire-ice"),
        ("붉은 용", "붉은-용"),
    ],
)
def test_slugs(name, typed):
    assert slug(name) == typed == slug(typed)


def test_a_setting_changes_the_one_card_that_it_names(plain):
    ruleset = with_cards(plain, TWINS)
    for name in TWINS:
        for written in (name, name.upper(), CardIndex(ruleset).typed(name)):
            cards = ruleset.tweak({f"cards.{written}.cost": 9}).cards
            assert [each for each in cards if cards[each].stats["cost"] == 9] == [name]


@pytest.mark.parametrize(
    ("card", "written"),
    [*(("Hawk", twin) for twin in TWINS[1:7]), ("Hawk+", "Hawk"), ("Hawk+", "Hawk++"), ("Hawk★", "hawk")],
)
def test_a_missing_card_is_never_taken_for_its_twin(plain, card, written):
    with pytest.raises(InputError, match=r"unknown card .* did you mean"):
        with_cards(plain, [card]).tweak({f"cards.{written}.cost": 9})
    plain.add(f'zones: {{deck: {{start: ["2 {written}"]}}}}')
    assert f"unknown card '{written}'" in plain.problem()


def test_twins_can_be_picked(plain):
    plain.add(
        "zones: {hero: {}, pet: {}}\nformats: {duel: {pick: {hero: 'True', pet: it.name != hero.name}}}"
    )
    ruleset = with_cards(plain, ["Hawk", "Hawk+"])
    assert loadout_names(ruleset)["duel"] == ["hawk", "hawk+hawk-plus", "hawk-plus", "hawk-plus+hawk"]
    for name, picked in (
        ("Hawk+", ["Hawk+"]),
        ("Hawk++Hawk", ["Hawk+", "Hawk"]),
        ("hawk+Hawk+", ["Hawk", "Hawk+"]),
    ):
        assert [draw.cards[0] for draw in loadout(ruleset, name).draws] == picked
