"""Findings on how games end, and fixes that follow from what the rules read."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tcgkit import report, simulate
from tcgkit.balance.findings import Finding
from tcgkit.balance.fixes import Fix, for_card, for_unplayable, mechanic_levers
from tcgkit.balance.headlines import _advice
from tcgkit.balance.limits import limit_endings
from tcgkit.balance.mechanics import optional_mechanics
from tcgkit.balance.one_sided import one_sided
from tcgkit.ruleset import load, overlay
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.verdicts import Band, judge

FEAST = Path(__file__).parent / "feast"


@pytest.fixture(scope="module")
def rows():
    return load("monster-rows")


def test_a_mechanics_levers_are_those_that_it_alone_reads(rows):
    found = {
        name: [x.key for x in mechanic_levers(rows, name)] for name in ("line_summon", "health_summon", "set")
    }
    assert found == {"line_summon": [], "health_summon": ["fewest_materials"], "set": ["trap_delay"]}


def test_a_card_is_not_helped_by_more_of_what_its_summon_demands(rows):
    assert for_card(rows, "Firewall Serpent", weaken=False).startswith("cards.firewall-serpent.attack=")


def shop(**stats):
    """Three wares, each with its number of each stat. Their price is paid in a verb."""
    cards = {x: {stat: each[place] for stat, each in stats.items()} for place, x in enumerate("ABC")}
    effect = "; ".join(f"me.points {'+' if x == 'fame' else '-'}= card.{x}" for x in stats)
    return overlay(
        FEAST,
        {
            "card_types": {"ware": {"stats": list(stats)}},
            "cards": cards,
            "zones": {"market": {"shared": True, "start": list(cards)}},
            "actions": {"take_cake": {"choose": {"card": "market"}, "do": effect}},
        },
    )


def test_a_strong_card_is_made_dearer_whatever_its_cost_is_called():
    assert for_card(shop(price=(4, 4, 4), fame=(3, 1, 1)), "A", weaken=True) == "cards.a.price=5"


def test_a_card_is_not_given_more_of_the_penalty_that_makes_it_weak():
    rules = shop(shame=(9, 4, 2), fame=(1, 1, 1))
    assert for_card(rules, "A", weaken=False) == "cards.a.fame=2"
    assert for_card(rules, "C", weaken=True) == "cards.c.fame=0"


def test_an_unplayable_card_gets_a_fix_only_if_its_cost_is_the_cause():
    rules = shop(price=(40, 5, 2), fame=(1, 1, 1))
    assert for_unplayable(rules, "A", ["B", "C"]) == "cards.a.price=5"
    assert for_unplayable(rules, "C", ["B"]) is None


@pytest.mark.parametrize(
    ("ending", "is_limit"),
    [
        ({"when": "turn > 30", "score": "me.points"}, True),
        ({"lose": "turn > 30"}, True),
        ({"win": "me.points >= 15 and turn % player_count == 0"}, False),
        ({"when": "turn > 1 and any(players, it.points >= 15)", "score": "me.points"}, False),
    ],
)
def test_a_goal_is_no_limit_for_naming_the_turn(ending, is_limit):
    assert limit_endings(overlay(FEAST, {"endings": {"other": ending}})) == ["other"] * is_limit


def test_limits_are_the_endings_that_no_player_brings_about(rows):
    assert limit_endings(rows) == ["decked", "stalemate"]
    assert limit_endings(load("ninja-slayer")) == ["empty_deck"]
    assert not [name for game in ("hearts", "leduc") for name in limit_endings(load(game))]


def test_one_sided_parameters_are_read_under_a_test_of_the_turn_or_the_seat(rows):
    assert {"first_draw", "second_draw", "first_attack_turn"} <= one_sided(rows)
    assert not {"life", "opening_hand", "direct_damage"} & one_sided(rows)
    assert one_sided(load(FEAST)) == {"third_bonus"}


def test_an_action_that_is_never_offered_beside_another_is_no_mechanic():
    rules = overlay(
        FEAST,
        {
            "actions": {
                "take_bread": {"when": "turn < 3", "choose": {"slice": "range(2)"}},
                "take_cake": {"when": "turn >= 3", "choose": {"slice": "range(2)"}},
            }
        },
    )
    found = [
        optional_mechanics(x, simulate(x, 20, bots="random", detail=True, progress=False).load)
        for x in (load(FEAST), rules)
    ]
    assert found == [["take_bread", "take_cake"], []]


def test_most_games_ending_on_a_limit_is_a_finding_with_a_fix():
    changes = {
        "params": {"enough": {"default": 13, "range": [0, 30]}},
        "endings": {"sated": {"win": "me.points >= enough"}, "full": {"when": "turn > 4"}},
    }
    made = report(overlay(FEAST, changes), 2000, players=2, bots="random", progress=False)
    [found] = [each for each in made.summary()["findings"] if each["topic"] == "limit"]
    assert found["verdict"] == "a problem" and found["low"] <= (11 / 12) ** 2 <= found["high"]
    assert (
        found["fix"]["setting"] in ("enough=11", "luck=14") and "Most games just run out" in made.opening[1]
    )


@pytest.mark.parametrize(
    ("score", "settled", "effect"),
    [
        (0.50, True, "mends it"),
        (0.50, False, "may help"),
        (0.60, True, "helps"),
        (0.69, True, "may help"),
        (0.71, True, "isn't shown to help"),
        (0.80, True, "doesn't help"),
    ],
)
def test_a_tested_fix_is_told_no_more_surely_than_it_was_measured(score, settled, effect):
    [judged] = judge([Estimate(0.7, 0.68, 0.72, 2000)], Band(0.45, 0.55))
    fix = Fix("life=9", Estimate(score, score - 0.02, score + 0.02, 2000, settled=settled), tested=True)
    assert _advice(Finding(SimpleNamespace(judgement=judged), fix), str, True).startswith(
        f"Tested, life=9 {effect}:"
    )


@pytest.mark.parametrize(
    ("fix", "bots_train", "measured", "advice"),
    [
        (Fix("a=b c"), True, "nothing", 'Try "a=b c". That is a guess: no game was played with it.'),
        (Fix("a=1", UNKNOWN, True), True, "nothing", "Try a=1. That is a guess: its test gave no figure."),
        (
            Fix("a=1", is_used_more=True),
            False,
            "use",
            "Try a=1: in a short trial, it was used more. What it is then worth wasn't measured.",
        ),
        (
            Fix("a=1", Estimate(0.6, 0.5, 0.7, 99)),
            True,
            "figure",
            "Try a=1: in a short trial without retraining the bots, that made it about 0.6, "
            "which is still off.",
        ),
    ],
)
def test_an_untested_fix_says_just_what_was_measured(fix, bots_train, measured, advice):
    [judged] = judge([Estimate(0.7, 0.68, 0.72, 2000)], Band(0.45, 0.55))
    told = _advice(Finding(SimpleNamespace(judgement=judged), fix), str, bots_train)
    assert (fix.measured, told) == (measured, advice)
