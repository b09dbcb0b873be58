"""Intervals and verdicts, against published values and against simulations whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from tcgkit.arena.measures import widened, widened_rate
from tcgkit.balance.findings import agreement
from tcgkit.balance.matchups import equilibrium
from tcgkit.stats import intervals
from tcgkit.stats.intervals import Estimate, UnitSums
from tcgkit.stats.verdicts import Band, judge

NEAR_EVEN = Band.around(0.5, 0.05)


def covered(figures, truth):
    return np.mean([each.low <= truth <= each.high for each in figures])


def test_a_thousand_games_give_three_points():
    assert intervals.rate([0, 1] * 500).margin == pytest.approx(0.031, abs=0.0005)


def test_proportions_and_means_agree_with_scipy():
    expected = stats.binomtest(7, 40).proportion_ci(method="wilson")
    figure = intervals.proportion(7, 40)
    assert (figure.low, figure.high) == pytest.approx((expected.low, expected.high))
    values = [3.0, 1.5, 4.0, 9.0, 2.5]
    figure = intervals.mean(values)
    assert (figure.low, figure.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


def test_q_values_agree_with_scipy():
    chances = np.random.default_rng(0).random(50) ** 3
    assert intervals.q_values(chances) == pytest.approx(stats.false_discovery_control(chances))


def test_a_rate_of_none_or_of_no_games_is_still_uncertain():
    assert intervals.rate([0] * 20).high > 0.15
    assert intervals.verdict(intervals.rate([]), 0.45, 0.55) == "undecided"
    assert intervals.verdict(intervals.mean([0.5]), 0.45, 0.55) == "undecided"


def test_a_few_deals_that_all_come_out_even_leave_room_for_doubt():
    # By the rule of three, 3 deals in 30 might not have, which would move the score by five points.
    assert intervals.rate([1, 0] * 30, np.arange(60) // 2).margin == pytest.approx(0.05, abs=0.005)


def test_sums_add_across_batches():
    values, deals = np.random.default_rng(0).random(40), np.arange(40) // 2
    parts = UnitSums.of(values[:10], deals[:10]) + UnitSums.of(values[10:], deals[10:])
    assert parts.mean().low == pytest.approx(intervals.mean(values, deals).low)


def test_intervals_cover_when_the_games_of_a_deal_are_alike():
    # Exact coverage for 100 deals, averaged over truths because that of any one jumps with the counts.
    wins, truths = np.arange(101), np.linspace(0.5, 0.97, 48)
    samples = [np.repeat(np.arange(100) < count, 2) for count in wins]

    def coverage(deals):
        figures = [intervals.rate(each, deals) for each in samples]
        return np.mean(
            [stats.binom.pmf(wins, 100, p) @ [x.low <= p <= x.high for x in figures] for p in truths]
        )

    assert 0.945 <= coverage(np.arange(200) // 2) <= 0.96
    assert coverage(None) < 0.86


def test_intervals_cover_when_training_is_noisier_than_sampling():
    chance = np.random.default_rng(2)
    wins = chance.binomial(10_000, chance.normal(0.55, 0.019, (1000, 5)))
    pooled = [intervals.proportion(row.sum(), 50_000) for row in wins]
    assert covered(pooled, 0.55) < 0.5
    wide = [widened_rate(figure, list(row / 10_000)) for figure, row in zip(pooled, wins, strict=True)]
    assert 0.93 <= covered(wide, 0.55) <= 0.975


@pytest.mark.parametrize(
    ("low", "high", "expected"), [(0.46, 0.54, "fine"), (0.49, 0.57, "undecided"), (0.56, 0.64, "a problem")]
)
def test_a_verdict_has_three_values(low, high, expected):
    assert judge([Estimate((low + high) / 2, low, high, 600)], NEAR_EVEN)[0].verdict == expected


def test_the_games_needed_would_settle_the_verdict():
    [judged] = judge([intervals.proportion(530, 1000)], NEAR_EVEN)
    total = 1000 + judged.games_needed
    assert judge([intervals.proportion(0.53 * total * 1.05, total * 1.05)], NEAR_EVEN)[0].verdict == "fine"
    assert judge([intervals.proportion(0.53 * total * 0.9, total * 0.9)], NEAR_EVEN)[0].verdict == "undecided"


def test_a_verdict_is_withheld_when_unfinished_games_could_overturn_it():
    score = intervals.proportion(6000, 10_000)
    assert judge([score], NEAR_EVEN, [100])[0].verdict == "a problem"
    [judged] = judge([score], NEAR_EVEN, [2000])
    assert (judged.verdict, judged.withheld, judged.games_needed) == ("undecided", True, None)


def test_many_figures_on_the_line_seldom_give_a_problem():
    wins = np.random.default_rng(3).binomial(1000, 0.55, (40, 200))
    tables = [judge([intervals.proportion(x, 1000) for x in row], NEAR_EVEN) for row in wins]
    assert sum(any(each.verdict == "a problem" for each in table) for table in tables) <= 4


def test_many_figures_on_the_line_seldom_give_a_problem_when_training_is_the_noise():
    scores = np.random.default_rng(3).normal(0.55, 0.03, (100, 30, 5))
    tables = [
        judge([widened(intervals.proportion(x.mean() * 1e6, 1e6), x) for x in row], NEAR_EVEN)
        for row in scores
    ]
    assert sum(any(each.verdict == "a problem" for each in table) for table in tables) <= 5


def test_a_ring_of_decks_shares_the_equilibrium_and_a_dominated_deck_has_none():
    ring = [[0.5, 0.9, 0.1, 0.6], [0.1, 0.5, 0.9, 0.6], [0.9, 0.1, 0.5, 0.6], [0.4, 0.4, 0.4, 0.5]]
    assert equilibrium(np.array(ring) - 0.5) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(260, 400, "agrees"), (200, 400, "disagrees"), (7, 10, "inconclusive")]
)
def test_a_second_bot_agrees_only_on_evidence(wins, games, expected):
    [judged] = judge([intervals.proportion(6500, 10_000)], NEAR_EVEN)
    assert agreement(judged, intervals.proportion(wins, games)) == expected
