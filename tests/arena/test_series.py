from collections import Counter

import pandas as pd
import pytest

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import Series


def arena(rules, **more):
    return Arena.of(Plan(games=0, bots="random", cache=False, progress=False, **more), rules)


def replicated(where, games, replicates):
    return Series(where, "test", games, where.sides() * replicates)


@pytest.mark.parametrize("games", [10, 1001, 2_500_004])
def test_the_legs_share_out_every_game_in_whole_deals(twins, games):
    legs = replicated(arena(twins(2)), games, 5).legs()
    assert [leg.start for leg in legs] == [sum(x.games for x in legs[:n]) for n in range(len(legs))]
    assert sum(leg.games for leg in legs) == games and not any(leg.start % 2 for leg in legs)
    assert {leg.replicate for leg in legs} == set(range(5))


def test_replicates_go_on_through_the_pairings_and_do_not_start_again(twins):
    # Each of the seven replicates has far fewer games than there are pairings.
    runs = replicated(arena(twins(7)), 98, 7).runs()
    games = pd.concat(run.games for run in runs)
    met = Counter(zip(games["first_deck"], games["second_deck"], strict=True))
    assert len(met) == 49 and set(met.values()) == {2}
    assert len({run.seed for run in runs}) == 7


def test_a_series_that_adds_to_another_goes_on_where_it_stopped(twins):
    where = arena(twins(5).tweak(edge=1))
    found = Series(where, "test", 14).measure()
    found.add(Series(where, "test", 36, start=14).measure())
    assert found.estimate("first_score").estimate == pytest.approx(0.5 + 0.5 / 5)


def test_a_fresh_plan_has_other_deals_and_other_trainings():
    plan = Plan(games=10)
    fresh = plan.fresh("confirmation")
    assert fresh.seed != plan.seed and fresh.training_seed != plan.training_seed
