"""Monster Rows: its scenarios cover the rules and cards, its deck rules hold, and set traps stay secret."""

import random
from collections import Counter

import pytest

from tcgkit.engine import Game
from tcgkit.engine.scenarios import read_scenarios
from tcgkit.ruleset import InputError, load, loadout

NAME = "monster-rows"
RULES, CASES = 13, 9
PLAIN = ("Cinder Pup", "Torch Goblin", "Pebble Sentry", "Quarry Hand", "Granite Ram", "Gale Page")
MAIN = (*PLAIN, "Cloud Knight", "Gilded Rat", "Coin Mummy", "Fire Dart", "Brace")
EXTRA = ("Cairn Golem", "Pack Alpha", "Tower of Two", "Nimbus Whale", "Rainbow Envoy")
ENTRIES = ("cast: remain()", "cast: attach(target(me.field))")  # every scenario of such a spell plays these


@pytest.fixture(scope="module")
def rules():
    return load(NAME)


@pytest.fixture(scope="module")
def covered():
    return Counter(label for scenario in read_scenarios(NAME) for label in scenario.covers)


def test_scenarios_cover_every_rule_case_and_ruling(rules, covered):
    wanted = {f"rule {n}" for n in range(1, RULES + 1)} | {f"case {n}" for n in range(1, CASES + 1)}
    wanted |= {f"{name}={str(x).lower()}" for name, ruling in rules.rulings.items() for x in ruling.options}
    assert wanted - set(covered) == set()


def test_every_ability_has_a_scenario(rules, covered):
    abilities = {
        name: sum(part not in ENTRIES for part in card.effect.text.split("; "))
        for name, card in rules.cards.items()
        if card.effect
    }
    assert {name: covered[name] for name in abilities} == abilities


def test_the_sample_set_uses_all_of_the_rules(rules):
    cards = rules.cards.values()
    assert len(cards) >= 80
    assert {card.type for card in cards} == set(rules.card_types)
    for stat in ("rarity", "method"):
        assert {card.stats[stat] for card in cards if stat in card.stats} == set(rules.enums[stat])
    for card in cards:
        assert ("price" in card.stats) == bool(card.effect and "[second]" in card.effect.text)
        assert (card.stats.get("tributes", 0) >= 2) == (card.stats.get("method") in ("by_grade", "by_line"))
    played = {entry.card for deck in rules.decks.values() for part in deck.cards.values() for entry in part}
    assert played == set(rules.cards)
    assert len(rules.default_decks) == 4


def decklist(folder, main=40, extra=20, more_main=(), more_extra=()):
    def lines(names, count):
        return [names[index % len(names)] for index in range(count)]

    path = folder / "deck.txt"
    path.write_text("\n".join([*lines(MAIN, main), *more_main, "[extra]", *lines(EXTRA, extra), *more_extra]))
    return path


@pytest.mark.parametrize(("main", "more"), [(40, []), (50, []), (35, ["5 Pitfall"])])
def test_legal_decks(rules, tmp_path, main, more):
    draws = loadout(rules, decklist(tmp_path, main, more_main=more)).draws
    assert sum(draw.count for draw in draws) == main + 5 * len(more) + 20


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"main": 39}, "39"),
        ({"main": 51}, "51"),
        ({"extra": 19}, "19"),
        ({"extra": 21}, "21"),
        ({"more_main": ["6 Pitfall"]}, "Pitfall"),
        ({"extra": 14, "more_extra": ["6 World Pillar"]}, "World Pillar"),
        ({"more_main": ["World Pillar"]}, "World Pillar"),
        ({"extra": 19, "more_extra": ["Pitfall"]}, "Pitfall"),
    ],
)
def test_illegal_decks(rules, tmp_path, change, named):
    with pytest.raises(InputError) as caught:
        loadout(rules, decklist(tmp_path, **change))
    assert any(named in problem.cause for problem in caught.value.problems)


def positions(game, games):
    """The decisions of games in which players act at random, but keep their monsters so that fields fill."""
    chance = random.Random(1)
    for deal in range(games):
        state = game.start(1, deal, (deal % 4, (deal + 1) % 4))
        while not state.over and state.turn <= 16:
            yield state
            options = state.options()
            eager = [each for each in options if each.action not in ("pass", "send")]
            state.apply(chance.choice(eager or options[:1]))
        assert not state.over or state.result().outcome == "win"


def test_resampling_keeps_the_view_and_set_traps_stay_traps(rules):
    game, hidden_traps = Game(rules), 0
    for number, state in enumerate(positions(game, 4)):
        if number % 6:
            continue
        other = state.resample(number)
        assert other.view() == state.view()
        assert other.options() == state.options()
        opponent = 1 - state.player
        for card in other.view(opponent).players[opponent].zones["spells"]:
            if card.values.get("face_down"):
                hidden_traps += 1
                assert rules.cards[card.name].type == "trap"
    assert hidden_traps
