import numpy as np
import pytest

from tcgkit.ruleset import InputError, differences, parse_setting


def test_typed_values_and_text_agree(sample):
    typed = sample.tweak({"cards.Dire Wolf.power": 5.0}, life=np.int64(2), strike_back=True)
    texts = ["LIFE=2", "strike_back = true", "cards.dire-wolf.POWER=5"]
    assert typed == sample.tweak(dict(map(parse_setting, texts)))
    assert typed.params["life"].default == 2 and sample.params["life"].default == 5
    assert [entry.card for entry in typed.zones["market"].start] == ["Wolf"]


def test_a_card_s_setting_without_its_prefix(sample):
    with pytest.raises(InputError, match=r"as in cards\.dire-wolf\.cost"):
        sample.tweak({"dire-wolf.cost": 2})


def test_differences_in_words(sample):
    changed = sample.tweak(
        {"cards.wolf.effect": "Armor 1", "cards.wolf.alias": "-"}, life=6, strike_back="yes"
    )
    assert differences(sample, sample) == []
    assert differences(sample, changed) == [
        "life is 6 instead of 5",
        "strike_back is true instead of false",
        "card Wolf: alias is none instead of Fang",
        "card Wolf: effect is `Armor 1` instead of Guard",
    ]


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("lfie", 1, "did you mean 'life'"),
        ("life", 21, "outside its range of 0 to 20"),
        ("life", True, "not a whole number"),
        ("life", 1.5, "not a whole number"),
        ("copies", "name_or_alas", "did you mean 'name_or_alias'"),
        ("cards.wolff.cost", 1, "did you mean 'Wolf'"),
        ("cards.wolf.cots", 1, "did you mean 'cost'"),
        ("cards.wolf.cost", "", "has no cost"),
        ("cards.wolf", 1, "is written cards"),
    ],
)
def test_mistakes(sample, key, value, cause):
    with pytest.raises(InputError, match=cause):
        sample.tweak({key: value})
