"""The deal's part in a result, in games where it is known."""

from pathlib import Path

import pytest

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.balance.luck import luck
from tcgkit.ruleset import load

FEAST = Path(__file__).parent / "feast"


def measured(**settings):
    plan = Plan(games=0, bots="random", cache=False, progress=False)
    return luck(Arena.of(plan, load(FEAST).tweak(settings)), 4000)


def test_dice_alone_decide_all_and_a_seats_edge_is_no_part_of_that():
    assert measured().share.estimate == pytest.approx(1)
    assert measured().repeats.estimate == 1
    choices_alone = measured(luck=1, cake=4, third_bonus=3).share
    assert choices_alone.low == 0 and choices_alone.high < 0.06


def test_the_share_is_that_of_the_variance():
    # A die of 0 or 1 only breaks the ties of two players' helpings, which come 3 times in 8. The dice differ
    # half of the time. So they give a score the variance (3/16)² / 2, of 1/4 less a quarter of the draws.
    found = measured(players=2, luck=2, cake=4).share
    assert found.low <= (3 / 16) ** 2 / 2 / (0.25 - 3 / 16 / 4) <= found.high < found.low + 0.1
