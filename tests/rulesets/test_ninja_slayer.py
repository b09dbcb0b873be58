"""Ninja Slayer's deck rules and sample set, and that its scenarios leave nothing out."""

import random
from collections import Counter

import pytest

from tcgkit.engine import Game
from tcgkit.engine.scenarios import read_scenarios
from tcgkit.ruleset import InputError, load, loadout

NAME = "ninja-slayer"
DECKS = ["rush", "wall", "removal", "jitsu"]
RULES, CASES = 17, 9
RULINGS = {
    "attack_targets": ["upright", "bowed", "any"],
    "counter_damage": ["false", "true"],
    "summoning_sickness": ["false", "true"],
    "interrupter": ["any", "upright", "upright_and_bows"],
    "responses": ["stack", "immediate"],
    "deck_out": ["at_zero", "on_failed_draw"],
    "copy_limit": ["name_or_alias", "name_and_alias"],
}
FOUR_WITH_UKEMI = ["4 Alley Runner", "4 Thrown Star", "4 Hot Spring", "4 Smoke Pellet"]


@pytest.fixture(scope="module")
def rules():
    return load(NAME)


@pytest.fixture(scope="module")
def covered():
    scenarios = read_scenarios(NAME) + read_scenarios(f"{NAME}/retail")
    return Counter(label for scenario in scenarios for label in scenario.covers)


def effect(card):
    return card.effect.text if card.effect else ""


def test_the_rulings_are_those_of_the_manual(rules):
    assert {name: [str(x).lower() for x in each.options] for name, each in rules.rulings.items()} == RULINGS


def test_every_rule_case_and_ruling_option_has_a_scenario(rules, covered):
    wanted = {f"rule {number + 1}" for number in range(RULES)}
    wanted |= {f"case {number + 1}" for number in range(CASES)}
    wanted |= {f"{name}={option}" for name, options in RULINGS.items() for option in options}
    assert set(covered) - set(rules.cards) == wanted


def test_every_ability_of_every_card_has_a_scenario(rules, covered):
    abilities = {name: len(effect(card).split(";")) for name, card in rules.cards.items() if effect(card)}
    assert [name for name, count in abilities.items() if covered[name] < count] == []


def test_the_sample_set(rules):
    cards = rules.cards.values()
    assert len(cards) >= 80
    assert len({card.stats["rarity"] for card in cards}) == 4
    assert 0.3 < sum("ukemi:" in effect(card) for card in cards) / len(cards) < 0.37
    assert all(bool(card.text) == bool(effect(card)) for card in cards)
    assert "invented" in rules.invented


@pytest.mark.parametrize(("source", "size"), [(NAME, 40), (f"{NAME}/retail", 50)])
def test_the_sample_decks_are_legal(source, size):
    ruleset = load(source)
    assert list(ruleset.default_decks) == DECKS
    assert [sum(draw.count for draw in loadout(ruleset, name).draws) for name in DECKS] == [size] * 4


def decklist(rules, folder, lines, size=40):
    """These lines, made up to `size` with single cards that no limit counts."""
    free = [
        name
        for name, card in rules.cards.items()
        if not card.stats.get("alias") and "ukemi:" not in effect(card) and name != "Noodle Cook"
    ]
    missing = size - sum(int(line.split()[0]) for line in lines)
    path = folder / "deck.txt"
    path.write_text("\n".join([*lines, *(free * 2)[:missing]]), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("lines", "size", "legal_under"),
    [
        (["4 Noodle Cook"], 40, ["name_or_alias", "name_and_alias"]),
        (["5 Noodle Cook"], 40, []),
        ([], 39, []),
        ([], 41, []),
        (["2 Firecracker Kid", "2 Twin Exhaust"], 40, ["name_or_alias", "name_and_alias"]),
        (["3 Firecracker Kid", "2 Twin Exhaust"], 40, ["name_and_alias"]),  # one alias
        (["3 Ink Heron", "2 Ink Heron in Flight"], 40, ["name_and_alias"]),  # one printed name
        (FOUR_WITH_UKEMI, 40, ["name_or_alias", "name_and_alias"]),
        ([*FOUR_WITH_UKEMI, "1 Wire Walker"], 40, []),
    ],
)
@pytest.mark.parametrize("ruling", RULINGS["copy_limit"])
def test_constructed_limits(rules, tmp_path, lines, size, legal_under, ruling):
    ruleset, path = rules.tweak(copy_limit=ruling), decklist(rules, tmp_path, lines, size)
    if ruling in legal_under:
        assert sum(draw.count for draw in loadout(ruleset, path).draws) == size
    else:
        with pytest.raises(InputError, match=r"deck\.txt"):
            loadout(ruleset, path)


def test_a_sealed_deck_is_five_packs_by_rarity(rules):
    opened = Counter()
    for draw in loadout(rules, "sealed").draws:
        opened[frozenset(rules.cards[name].stats["rarity"] for name in draw.cards)] += draw.count
    assert opened == {
        frozenset(["common"]): 25,
        frozenset(["uncommon"]): 10,
        frozenset(["rare", "ultra_rare"]): 5,
    }


def test_the_greeting_opens_a_transcript(rules):
    said = [event.text for event in Game(rules).start(decks=("rush", "wall"), log=True).events]
    assert [line for line in said if "Domo" in line] == ["Domo. I am rush.", "Domo, rush-san. I am wall."]


def test_every_ability_fires_in_random_play(rules):
    game, chance, uses = Game(rules, ["sealed"]), random.Random(0), Counter()
    counters = dict(enumerate(game.catalog.counters, game.program.at("COUNTERS")))
    for deal in range(1000):
        state = game.start(deal=deal)
        while not state.over:
            state.apply(chance.randrange(state.option_count))
        assert state.result().outcome in ("win", "draw")
        uses.update({counter: state.records[cell] for cell, counter in counters.items()})
    abilities = [counter for counter in counters.values() if counter.role == "card"]
    assert len(abilities) > 80
    assert [counter for counter in abilities if not uses[counter]] == []
