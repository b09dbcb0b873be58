"""The estimator, against published values and against simulations whose truth is known."""

import math

import numpy as np
import pytest
from scipy import stats

from tcgkit.stats.estimates import proportion
from tcgkit.stats.sums import Sums, mean, pooled

DEALS = np.arange(100)


def covered(figures, truth):
    return np.mean([each.low <= truth <= each.high for each in figures])


def test_a_thousand_games_give_three_points():
    assert mean([0, 1] * 500, rate=True).margin == pytest.approx(0.031, abs=0.0005)


def test_proportions_means_and_differences_agree_with_scipy():
    expected, figure = stats.binomtest(7, 40).proportion_ci(method="wilson"), proportion(7 / 40, 40)
    assert (figure.low, figure.high) == pytest.approx((expected.low, expected.high))
    values, others = [3.0, 1.5, 4.0, 9.0, 2.5], [1.0, 2.0, 2.0, 5.0, 3.0]
    figure = mean(values)
    assert (figure.low, figure.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    figure = Sums.of((values, range(5)), (others, range(5))).estimate()
    assert (figure.low, figure.high) == pytest.approx(stats.ttest_rel(values, others).confidence_interval())


@pytest.mark.parametrize("rate", [False, True])
@pytest.mark.parametrize("games", [2, 10, 1000])
def test_games_that_all_agree_still_leave_room_for_doubt(games, rate):
    # By the rule of three, what never happened in n games may still have a chance of about 3/n.
    assert mean([0] * games, rate=rate).high > min(2.5 / games, 0.5)
    same = [0] * games, range(games)
    assert Sums.of(same, same).estimate(rate=rate).high > 2.5 / games


def test_a_few_deals_that_all_come_out_even_leave_room_for_doubt():
    # 3 deals in 30 might not have, which would move the score by five points.
    assert mean([1, 0] * 30, np.arange(60) // 2, rate=True).margin == pytest.approx(0.05, abs=0.005)


def test_replicates_of_one_deal_each_have_an_interval():
    figure = pooled([Sums.of(([turns, turns + 1], [0, 0])) for turns in (5, 9, 6, 12, 8)])
    assert (figure.low, figure.high) == pytest.approx(
        stats.ttest_1samp([5.5, 9.5, 6.5, 12.5, 8.5], 0).confidence_interval()
    )


@pytest.mark.parametrize(
    ("values", "estimate", "why"),
    [
        ([], None, "no game measured it"),
        ([math.nan] * 3, None, "no game finished"),
        ([4, math.nan], 4, "too few games for an interval"),
    ],
)
def test_what_cannot_be_known_is_absent_and_says_why(values, estimate, why):
    data = mean(values).to_data()
    assert (data["estimate"], data["low"], data["high"], data["why"]) == (estimate, None, None, why)


def test_sums_add_across_batches():
    values, deals = np.random.default_rng(0).random(400) * 9, np.arange(400) // 2
    parts = Sums.of((values[:10], deals[:10])) + Sums.of((values[10:], deals[10:]))
    assert parts.estimate().low == pytest.approx(mean(values, deals).low)


def test_two_games_of_a_deal_count_as_one():
    values = np.random.default_rng(2).normal(size=50)
    assert mean([*values, *values], [*range(50)] * 2).margin == pytest.approx(mean(values).margin)


def test_intervals_cover_when_the_games_of_a_deal_are_alike():
    # Exact coverage for 100 deals, averaged over truths because that of any one jumps with the counts.
    wins, truths = np.arange(101), np.linspace(0.5, 0.97, 48)
    samples = [np.repeat(count > DEALS, 2) for count in wins]

    def coverage(deals):
        figures = [mean(each, deals, rate=True) for each in samples]
        return np.mean(
            [stats.binom.pmf(wins, 100, p) @ [x.low <= p <= x.high for x in figures] for p in truths]
        )

    assert 0.945 <= coverage(np.arange(200) // 2) <= 0.96
    assert coverage(None) < 0.86


def experiments(training_noise, replicates):
    """Many comparisons whose true difference is 0.3, each as its replicates."""
    random = np.random.default_rng(1)

    def replicate():
        luck, skill = random.normal(size=100), random.normal(0, training_noise, 2)
        sides = [luck + x + random.normal(0, 0.5, 100) for x in (skill[0] + 0.3, skill[1])]
        return Sums.of((sides[0], DEALS), (sides[1], DEALS))

    return [[replicate() for _ in range(replicates)] for _ in range(600)]


def test_differences_cover_the_truth_and_gain_from_pairing():
    wholes = [sum(each, Sums()) for each in experiments(0, 2)]
    assert 0.925 < covered([each.estimate() for each in wholes], 0.3) < 0.975
    # Each side has a variance of 1.25, of which 1 is the deal's.
    apart = sum(x.side().moments().variance + x.side(baseline=True).moments().variance for x in wholes)
    assert apart / sum(x.moments().variance for x in wholes) == pytest.approx(5, rel=0.05)


def test_only_intervals_over_replicates_cover_the_noise_of_training():
    found = experiments(0.3, 5)
    assert 0.925 < covered(map(pooled, found), 0.3) < 0.975
    assert covered([sum(each, Sums()).estimate() for each in found], 0.3) < 0.5
