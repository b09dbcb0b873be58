import pytest

from tcgkit.ruleset import InputError
from tcgkit.ruleset.expressions import matching
from tcgkit.ruleset.model import Code


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("it.guard or it.armor", ["Wolf", "Dire Wolf"]),
        ("it.first_strike", ["Dire Wolf"]),
        ("it.rescue", ["Café Brew"]),
        ("beast in it.tribes and not strike_back", ["Wolf", "Dire Wolf"]),
        ("len(it.tribes) == 2", ["Dire Wolf"]),
        ("it.rarity > rare", ["Kraken"]),
        ("'spell' == it.type", ["Café Brew"]),
        ("it.alias == 'fang' and it.name != Wolf", ["Dire Wolf"]),
        ("it.type == unit and it.alias == none", ["Crab", "Kraken"]),
        ("1 < it.cost <= life - 2", ["Dire Wolf", "Crab"]),
        ("it.cost in (1, 12)", ["Wolf", "Kraken"]),
    ],
)
def test_matching(sample, text, cards):
    assert matching(sample, Code(text)) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cost > 1", "did you mean 'it.cost'"),
        ("baest in it.tribes", "did you mean 'beast'"),
        ("it.name == 'Wolff'", "did you mean 'Wolf'"),
        ("it.tribes == beast", "use `in`"),
        ("it.rarity == 1", "compares a number"),
        ("1 // it.power", "divides by zero"),
        ("2 ** 99", "can't"),
        ("it.cost >", "can't read"),
        ("+".join("1" * 300), "limit"),
    ],
)
def test_mistakes(sample, text, cause):
    with pytest.raises(InputError, match=cause):
        matching(sample, Code(text))
