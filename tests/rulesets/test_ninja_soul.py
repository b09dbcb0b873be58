"""Ninja Soul as a whole: its scenarios cover the rulebook, and random play is sound and fair."""

import random
from collections import Counter
from pathlib import Path

import pytest
from scipy.stats import binomtest, chisquare

from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game, views
from tcgkit.engine.layout import SPECTATOR
from tcgkit.engine.scenarios import read_scenarios
from tcgkit.ruleset import load
from tcgkit.runner import simulate

RULES, CASES = 7, 9
DRAWABLE = {"Naraku", "Musa", "Hagane", "Kaze", "Mortal"}
UNLIKELY = 0.001
PAGE = Path(__file__).parents[2] / "docs" / "ninja-soul.md"


@pytest.fixture(scope="module")
def ruleset():
    return load("ninja-soul")


@pytest.fixture(scope="module")
def run(ruleset):
    return simulate(ruleset, 4000, bots="random", workers=1, progress=False)


def test_scenarios_cover_every_rule_case_ruling_and_card(ruleset):
    wanted = {f"rule {n}" for n in range(1, RULES + 1)} | {f"case {n}" for n in range(1, CASES + 1)}
    wanted |= {f"{name}={option}" for name, ruling in ruleset.rulings.items() for option in ruling.options}
    wanted |= set(ruleset.cards)
    assert {label for each in read_scenarios("ninja-soul") for label in each.covers} == wanted


def test_the_page_names_every_ruling_and_card(ruleset):
    page = PAGE.read_text(encoding="utf-8")
    named = [name for name, card in ruleset.cards.items() if card.type not in ("karate", "jitsu")]
    assert [name for name in (*ruleset.rulings, *named) if name not in page] == []


def test_there_are_enough_kotodama(ruleset):
    types = Counter(card.type for card in ruleset.cards.values())
    assert (types["soul"], types["faction"]) == (6, 5)
    assert min(types["event"], types["item"]) >= 12


def test_random_games_finish_and_neither_seat_has_an_edge(run):
    summary = run.summary()
    assert summary["errors"] == 0
    assert summary["capped"] < summary["games"] / 100
    wins = summary["first_wins"]
    assert binomtest(wins, wins + summary["second_wins"]).pvalue > UNLIKELY


def test_every_card_ability_fires(run):
    abilities = run.counters[run.counters.role == "card"]
    assert len(abilities) > 30
    assert abilities[abilities.uses == 0].detail.tolist() == []


def cards_in(state, zone, seat):
    """Read one zone, which is much quicker than a whole view."""
    cards = state.memory.cards_in(state.game.catalog.zone_number(zone) + seat)
    return [views.card_view(state, card, SPECTATOR) for card in cards]


def test_souls_are_drawn_uniformly_and_independently(ruleset):
    game = Game(ruleset)
    deals = (game.start(seed) for seed in range(500))
    pairs = Counter(tuple(cards_in(state, "soul", seat)[0].name for seat in (0, 1)) for state in deals)
    assert set(pairs) == {(one, other) for one in DRAWABLE for other in DRAWABLE}
    assert chisquare(list(pairs.values())).pvalue > UNLIKELY


def test_a_resampled_program_is_one_that_musa_could_have_set(ruleset):
    game, chance, programs = Game(ruleset, ["musa"]), random.Random(0), 0
    ban = game.catalog.quantity("player", "jitsu_ban")
    for seed in range(8):
        state = game.start(seed)
        while not state.over:
            rival, other = 1 - state.player, state.resample(chance.randrange(10**6))
            hidden = [card for card in cards_in(other, "program", rival) if card.type == "jitsu"]
            shown = [card for card in cards_in(other, "shown", rival) if card.type == "jitsu"]
            assert len(hidden + shown) <= (0 if other.read(ban, cells.FIRST + rival) else 1)
            assert all(card.values["rests_until"] < state.turn for card in hidden)
            programs += bool(hidden)
            state.apply(chance.randrange(state.option_count))
    assert programs
