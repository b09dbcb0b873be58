from pathlib import Path

import numpy as np
import pytest

from tcgkit import report
from tcgkit.balance.findings import agreement
from tcgkit.balance.matchups import equilibrium
from tcgkit.ruleset import overlay
from tcgkit.stats.estimates import proportion
from tcgkit.stats.verdicts import Band, judge

RACE = Path(__file__).parent / "race"
DEAL = "me.points = random(range(luck)) + top(me.badge).power + (first_bonus if me == first_player else 0)"


def test_a_ring_of_decks_shares_the_equilibrium_and_a_dominated_deck_has_none():
    ring = [[0.5, 0.9, 0.1, 0.6], [0.1, 0.5, 0.9, 0.6], [0.9, 0.1, 0.5, 0.6], [0.4, 0.4, 0.4, 0.5]]
    assert equilibrium(np.array(ring) - 0.5) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(260, 400, "agrees"), (200, 400, "disagrees"), (7, 10, "inconclusive")]
)
def test_a_second_bot_agrees_only_on_evidence(wins, games, expected):
    [judged] = judge([proportion(0.65, 10_000)], Band(0.45, 0.55))
    assert agreement(judged, proportion(wins / games, games)) == expected


def test_like_findings_are_one_and_a_pick_that_is_never_dealt_is_in_none():
    powers = {"Gold": 30, "Tin": 0, "Lead": 5, "Iron": 5}
    deal = "if not me.badge:\n    create(random(pool.where(it.type == badge and it.power < 9)), me.badge)"
    cards = {name: {"type": "badge", "power": power} for name, power in powers.items()}
    changes = {
        "cards": cards | {"Rest": {"type": "motto", "power": 0}},
        "formats": {"duel": {"pick": {"badge": "it.type == badge", "motto": "it.type == motto"}}},
        "setup": [{"step": "badges", "each": deal}, {"step": "deal", "each": DEAL}],
    }
    made = report(overlay(RACE, changes), 2000, settings={"first_bonus": 3}, bots="random", progress=False)
    found = [x for x in made.summary()["findings"] if x["topic"] in ("seat", "loadout", "matchup")]
    assert {(x["subject"], x["verdict"]) for x in found} == {
        ("tin", "a problem"),
        ("first player", "a problem"),
    }
    assert len(found) == 2 and all(x["more"] for x in found) and "Tin is too weak" in made.opening[1]
    grid = made.table("loadouts_badge_by_motto").iloc[0]
    assert (grid["loadout"], grid["dealt"]) == ("gold+rest", False) and "never deal gold" in made.html()
