"""The estimator on made-up games, whose truth is known. Each measure is one repeat of the experiment."""

import numpy as np
import pandas as pd
import pytest

from tcgkit.arena.plans import Block, Plan
from tcgkit.experiments.estimates import difference, level, levels, pool
from tcgkit.experiments.ledgers import METRIC, _spread, entries
from tcgkit.experiments.verdicts import judge

REPEATS, DEALS = 600, 100
NAMES = pd.Series(np.repeat(np.arange(REPEATS).astype(str), DEALS))
DEAL = pd.Series(np.tile(np.arange(DEALS), REPEATS))


def experiment(effect, training_noise, replicates):
    random, blocks = np.random.default_rng(1), []
    for replicate in range(replicates):
        luck, sides = random.normal(size=len(DEAL)), []
        for shift in (0, effect):
            skill = np.repeat(random.normal(0, training_noise, REPEATS), DEALS)
            values = luck + shift + skill + random.normal(0, 0.5, len(DEAL))
            sides.append(entries(METRIC, NAMES, DEAL, pd.Series(values)))
        blocks.append((Block(replicate, 0, DEALS), difference(*sides)))
    return blocks


def coverage(table, truth):
    return ((table["low"] <= truth) & (truth <= table["high"])).mean()


def test_intervals_over_deals_cover_the_truth_and_gain_from_pairing():
    table = pool(experiment(0.3, 0, 2), trained=False)
    assert 0.925 < coverage(table, 0.3) < 0.975
    # Each side has a variance of 1.25, of which 1 is the deal's.
    assert table["unpaired"].sum() / table["variance"].sum() == pytest.approx(5, rel=0.05)


def test_only_intervals_over_replicates_cover_the_noise_of_training():
    blocks = experiment(0.3, 0.3, 5)
    assert 0.925 < coverage(pool(blocks, trained=True), 0.3) < 0.975
    assert coverage(pool(blocks, trained=False), 0.3) < 0.5


def test_two_games_of_a_deal_count_as_one():
    values = pd.Series(np.random.default_rng(2).normal(size=50))
    once = entries(METRIC, "x", pd.Series(range(50)), values)
    twice = entries(METRIC, "x", pd.Series([*range(50)] * 2), pd.concat([values] * 2, ignore_index=True))
    assert level(twice)["variance"].item() == pytest.approx(level(once)["variance"].item())
    assert level(once)["variance"].item() == pytest.approx(values.var() / 50)


def test_a_rate_that_was_never_seen_still_has_an_interval():
    book = entries(METRIC, "draw_rate", pd.Series(range(100)), pd.Series([0] * 100))
    row = levels(pool([(Block(0, 0, 100), level(book))], trained=False)).iloc[0]
    assert (row["low"], row["high"]) == (0, 0.03)


@pytest.mark.parametrize(("lean", "most"), [(0.0, 0.04), (0.2, 0.02)])
def test_a_spread_leaves_out_luck(lean, most):
    # With 20 deals each, luck alone would spread the matchups by 11 points.
    deal = pd.Series(range(20_000))
    wins = np.random.default_rng(3).random(len(deal)) < 0.5 + lean * np.where(deal % 2, 1, -1)
    matchups = entries("matchup", (deal % 1000).astype(str), deal, pd.Series(wins))
    assert level(_spread("matchup_spread", matchups))["value"].item() == pytest.approx(lean, abs=most)


def verdicts(value, half, p, **more):
    row = {
        "kind": METRIC,
        "name": "first_score",
        "base": 0.5,
        "deals": 1000,
        "unfinished": 0.0,
        "same": False,
        "family": 0,
    }
    return judge(pd.DataFrame(row | {"value": value, "half": half, "p": p} | more), {}, 1000)


def test_an_interval_that_holds_zero_is_undecided_whatever_its_weight():
    # Among four metrics the first player's score weighs double, so a p of 0.06 passes the family's test.
    names = ["first_score", "draw_rate", "deck_spread", "matchup_spread"]
    table = verdicts([0.03, 0.1, 0.1, 0.1], [0.031, 0.01, 0.01, 0.01], [0.06, 1e-9, 1e-9, 1e-9], name=names)
    assert (table["verdict"][0], table["withheld"][0]) == ("undecided", False)
    assert table["more_games"][0] > 0


def test_not_significant_is_not_negligible():
    table = verdicts([0.0, 0.0, 0.1], [0.01, 0.04, 0.04], [1, 1, 1e-6])
    assert list(table["verdict"]) == ["negligible", "undecided", "changed"]
    assert list(table["more_games"]) == [0, 3000, 0]  # half the width takes four times the games


def test_a_few_identical_games_prove_nothing():
    assert verdicts([0.0], [0.0], [1], deals=40)["verdict"].item() == "undecided"


def test_one_null_experiment_in_twenty_at_most_has_a_false_discovery():
    names = ["first_score", *"abcdefgh"]
    # One table holds 2,000 experiments, each a family of its own.
    families = np.repeat(np.arange(2000).astype(str), len(names))
    p = np.random.default_rng(4).random(len(families))
    table = verdicts([0.1] * len(p), [0.09] * len(p), p, family=families, name=names * 2000)
    assert (table["p"] < 0.05).groupby(families).any().mean() > 0.3
    assert 0.035 < (table["verdict"] == "changed").groupby(families).any().mean() < 0.065


def test_many_metrics_do_not_blunt_the_first_score():
    names = ["first_score", *"abcdefghijk"]
    table = verdicts([0.05] + [0] * 11, [0.03] * 12, [0.01] + [1] * 11, name=names)
    assert table["verdict"][0] == "changed"


@pytest.mark.parametrize("games", [10, 1001, 250_004])
def test_a_plan_plays_its_games_on_seeds_of_their_own(games):
    plan = Plan(games=games)
    blocks, fresh = plan.blocks(), plan.fresh("confirmation").blocks()
    assert sum(block.games for block in blocks) == games
    assert len({block.seed for block in blocks + fresh}) == 2 * len(blocks)
    assert len({block.replicate for block in blocks + fresh}) == 10
