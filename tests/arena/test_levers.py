"""Levers follow from what the rules read, and formats from what they deal."""

from pathlib import Path

import pytest

from tcgkit.arena.arenas import Arena
from tcgkit.arena.formats import other_formats
from tcgkit.arena.levers import levers
from tcgkit.arena.plans import Plan
from tcgkit.arena.standards import Reading
from tcgkit.ruleset import load, loadout, overlay
from tcgkit.stats.estimates import UNKNOWN
from tcgkit.stats.verdicts import Band, judge

RACE = Path(__file__).parents[1] / "balance" / "race"


def keys(name, topic, key, decks=()):
    rules, [judgement] = load(name), judge([UNKNOWN], Band())
    found = levers(rules, Reading(topic, key, judgement), [loadout(rules, each) for each in decks])
    assert all(rules.tweak({each.key: each.moved(steps)}) for each in found[:4] for steps in (-9, 9))
    return [each.key for each in found]


def test_a_seats_levers_start_with_the_steps_and_leave_out_what_only_deck_rules_read():
    found = keys("monster-rows", "seat", ("first_score",))
    assert found.index("second_draw") < found.index("life") < found.index("most_legends")
    assert not {"smallest_deck", "extra_deck", "most_copies"} & set(found)


def test_an_endings_levers_start_with_what_it_tests():
    assert keys("monster-rows", "limit", ("ending", "stalemate"))[0] == "stalemate_turns"
    assert keys("monster-rows", "limit", ("ending", "defeat"))[0] == "life"


def test_a_loadouts_levers_are_its_own():
    souls = ["naraku", "musa", "mortal"]
    assert keys("ninja-soul", "loadout", ("deck", "naraku"), souls)[0] == "naraku_dm"
    mortal = keys("ninja-soul", "loadout", ("deck", "mortal"), souls)
    assert "cards.mortal.karate_dm" in mortal and "penalty_turns" not in mortal  # Musa reads that too.


@pytest.mark.parametrize(("handed_out", "absent"), [("it.power < 9", ("gold",)), ("it.power > 99", ())])
def test_a_pick_is_left_out_only_if_the_rules_hand_out_the_others(handed_out, absent):
    deal = f"if not me.badge and any(pool, {handed_out}):\n"
    deal += f"    create(random(pool.where(it.type == badge and {handed_out})), me.badge)"
    changes = {
        "cards": {
            name: {"type": "badge", "power": x} for name, x in {"Gold": 9, "Tin": 0, "Lead": 1}.items()
        },
        "formats": {"duel": {"pick": {"badge": "it.type == badge"}}},
        "setup": [{"step": "deal", "each": deal}],
    }
    [found] = other_formats(Arena.of(Plan(games=0, bots="random", progress=False), overlay(RACE, changes)))
    assert found.undealt == absent and len(found.loadouts) == 3 - len(absent)
