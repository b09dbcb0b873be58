import math

import numpy as np
import pytest
from attrs import evolve

from tcgkit.stats.estimates import Estimate, proportion
from tcgkit.stats.sums import Sums, mean, pooled
from tcgkit.stats.verdicts import Band, judge

NEAR_EVEN, SMALL = Band.around(0.5, 0.05), Band.around(0, 0.02)


def verdicts(figures, band=NEAR_EVEN, **how):
    return [each.verdict for each in judge(figures, band, **how)]


def change(size, margin, deals=1000):
    return Estimate(size, size - margin, size + margin, 1000, deals)


@pytest.mark.parametrize(
    ("low", "high", "expected"), [(0.46, 0.54, "fine"), (0.49, 0.57, "undecided"), (0.56, 0.64, "a problem")]
)
def test_a_verdict_has_three_values(low, high, expected):
    assert verdicts([Estimate((low + high) / 2, low, high, 600)]) == [expected]


@pytest.mark.parametrize(("centre", "changes"), [(0.5, False), (0.9, False), (0.0, True), (0.3, True)])
def test_a_figure_that_has_not_settled_gets_no_verdict(centre, changes):
    figure, band = change(centre, 0.01), SMALL if changes else NEAR_EVEN
    assert verdicts([figure], band, changes=changes) != ["undecided"]
    [judged] = judge([evolve(figure, settled=False)], band, changes=changes)
    assert (judged.verdict, judged.label, judged.games_needed) == ("undecided", "not settled", None)


def test_no_games_or_one_decide_nothing():
    assert verdicts([mean([], rate=True), mean([0.5])]) == ["undecided"] * 2
    assert verdicts([mean([])], Band()) == ["undecided"]


def test_a_length_that_the_rules_fix_may_lie_on_the_edge():
    assert verdicts([mean([13] * 200), mean([13] * 5)], Band(high=13)) == ["fine", "undecided"]


def test_the_games_needed_would_settle_the_verdict():
    total = 1000 + judge([proportion(0.53, 1000)], NEAR_EVEN)[0].games_needed
    assert verdicts([proportion(0.53, total * 1.05), proportion(0.53, total * 0.9)]) == ["fine", "undecided"]


def test_a_verdict_is_withheld_when_unfinished_games_could_overturn_it():
    scores = [1] * 6000 + [0] * 4000
    assert verdicts([mean(scores + [math.nan] * 100, rate=True)]) == ["a problem"]
    [judged] = judge([mean(scores + [math.nan] * 2000, rate=True)], NEAR_EVEN)
    assert (judged.verdict, judged.withheld, judged.games_needed) == ("undecided", True, None)


def test_many_figures_on_the_line_seldom_give_a_problem():
    wins = np.random.default_rng(3).binomial(1000, 0.55, (40, 200))
    assert sum("a problem" in verdicts([proportion(x / 1000, 1000) for x in row]) for row in wins) <= 4


def test_many_figures_on_the_line_seldom_give_a_problem_when_training_is_the_noise():
    def figure(scores):
        return pooled([Sums.of_totals([1, 0], [1, 1], [1e6 * x, 1e6 * (1 - x)]) for x in scores], rate=True)

    scores = np.random.default_rng(3).normal(0.55, 0.03, (100, 30, 5))
    assert sum("a problem" in verdicts([figure(x) for x in row]) for row in scores) <= 5


def test_not_significant_is_not_negligible():
    judged = judge([change(0, 0.01), change(0, 0.04), change(0.1, 0.04)], SMALL, changes=True)
    assert [each.verdict for each in judged] == ["negligible", "undecided", "changed"]
    assert judged[1].games_needed == 3000  # half the width takes four times the games


def test_an_interval_that_holds_zero_is_undecided_whatever_its_weight():
    figures = [change(0.03, 0.031), *[change(0.1, 0.01)] * 3]
    assert verdicts(figures, SMALL, changes=True, weights=[3, 1, 1, 1])[0] == "undecided"


def test_a_few_identical_games_prove_nothing():
    same = [1, 0] * 20, range(40)
    assert verdicts([Sums.of(same, same).estimate(rate=True)], SMALL, changes=True) == ["undecided"]
    assert verdicts([change(0.5, 0.1, deals=10)], SMALL, changes=True) == ["undecided"]


def test_one_null_experiment_in_twenty_at_most_has_a_false_discovery():
    sizes = np.random.default_rng(4).normal(0, 0.1, (1500, 9))
    assert (abs(sizes) > 0.196).any(axis=1).mean() > 0.3
    found = ["changed" in verdicts([change(x, 0.196) for x in row], SMALL, changes=True) for row in sizes]
    assert 0.035 < np.mean(found) < 0.065


def test_a_heavy_figure_is_not_blunted_by_many_light_ones():
    figures = [change(0.05, 0.038), *[change(0, 0.03)] * 11]  # with a p of 0.01
    assert verdicts(figures, SMALL, changes=True)[0] == "undecided"
    assert verdicts(figures, SMALL, changes=True, weights=[11, *[1] * 11])[0] == "changed"
