from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from tcgkit.ruleset import (
    InputError,
    allowed_cards,
    deck_problems,
    default_loadouts,
    largest_loadout,
    largest_start,
    loadout,
    loadout_names,
    overlay,
)
from tcgkit.ruleset.model import Deck, Draw, Entry, Loadout


def test_a_deck_by_name_or_path(game):
    ruleset = game.load()
    assert loadout(ruleset, "PACK") == loadout(ruleset, "decks/pack.txt") == default_loadouts(ruleset)[0]
    assert loadout(ruleset, "pack").draws[0] == Draw("deck", 3, ("Wolf",))
    assert loadout(ruleset, "none") == Loadout("none") == default_loadouts(evolve(ruleset, decks={}))[0]


def test_packs_follow_the_odds(sample):
    common, rare = loadout(sample, "sealed").draws
    assert common == Draw("deck", 8, ("Wolf", "Crab"), (1, 1))
    chances = {card: Fraction(w, sum(rare.weights)) for card, w in zip(rare.cards, rare.weights, strict=True)}
    assert chances == {"Dire Wolf": Fraction(3, 8), "Café Brew": Fraction(3, 8), "Kraken": Fraction(1, 4)}


def test_picks(sample):
    assert loadout(sample, "Old Queen+CROWN") == Loadout(
        "old-queen+crown", (Draw("leader", 1, ("Old Queen",)), Draw("banner", 1, ("Crown",))), "duel"
    )
    assert loadout_names(sample) == {
        "built": ["pack"],
        "sealed": ["sealed"],
        "duel": ["old-queen", "old-queen+crown", "old-queen+red-flag", "rebel", "rebel+red-flag"],
    }
    assert allowed_cards(sample, "duel", "banner") == ["Crown", "Red Flag"]
    assert allowed_cards(sample, "built", "deck") == ["Wolf", "Dire Wolf", "Crab", "Kraken", "Café Brew"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("pakc", "did you mean 'pack'"),
        ("rebel+crown", "can't be the banner of Rebel"),
        ("rebel+red-flg", "did you mean 'red-flag'"),
        ("rebel+red-flag+crown", "names 3 cards"),
        ("missing.txt", "no such file"),
    ],
)
def test_bad_names(sample, name, cause):
    with pytest.raises(InputError, match=cause):
        loadout(sample, name)


def test_legality_after_a_tweak_is_checked_when_the_deck_is_asked_for(sample):
    tweaked = sample.tweak(deck_size=7)
    with pytest.raises(InputError, match="needs 7"):
        loadout(tweaked, "pack")


def test_limits_by_name_and_alias(sample):
    def problems(ruleset, counts):
        entries = tuple(Entry(card=card, count=count) for card, count in counts.items())
        return len(deck_problems(ruleset, Deck(format="built", cards={"deck": entries})))

    both = sample.tweak(copies="name_and_alias")
    assert problems(sample, {"Wolf": 3, "Dire Wolf": 3}) == 1
    assert problems(both, {"Wolf": 3, "Dire Wolf": 3}) == 0
    assert problems(sample, {"Crab": 3, "Kraken": 3}) == 0
    assert problems(both, {"Crab": 4, "Kraken": 2}) == 1


def test_the_largest_loadout_and_start_cover_every_setting(sample):
    assert largest_loadout(sample) == largest_loadout(sample.tweak(packs=1, deck_size=4)) == 3 * 5
    assert largest_start(sample, "market") == largest_start(sample.tweak(life=0), "market") == 4 * 2


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("60 - deck_size * packs", lambda d, p: 60 - d * p),
        ("100 // packs + deck_size % 5", lambda d, p: 100 // p + d % 5),
        ("max(deck_size, 30) if packs > 2 else 20", lambda d, p: max(d, 30) if p > 2 else 20),
    ],
)
def test_the_largest_loadout_of_an_expression(sample, text, size):
    ruleset = overlay(sample, {"formats": {"built": {"sections": {"deck": {"size": text}}}}})
    assert largest_loadout(ruleset) == 2 + max(size(*each) for each in product(range(4, 13), range(1, 4)))


def test_a_zone_starts_with_as_many_copies_as_each_card_says(small):
    small.add("params: {extra: {default: 0, range: [0, 2]}}")
    small.add("zones: {supply: {start: {each: it.type == unit, count: it.cost + extra}}}")
    small.write("cards.csv", "name,type,cost,power\nImp,unit,3,1\nOgre,unit,0,1\nZap,spell,5,\n")
    rules = small.load()
    assert [(each.card, each.count) for each in rules.zones["supply"].start] == [("Imp", 3)]
    assert [each.count for each in rules.tweak(extra=2).zones["supply"].start] == [5, 2]
    assert largest_start(rules, "supply") == 5 + 2
    assert largest_start(rules.tweak({"cards.Ogre.cost": 40}), "supply") == 5 + 42
    with pytest.raises(InputError, match="is -1 for 'Imp', and can't be negative"):
        rules.tweak({"cards.Imp.cost": -1})
