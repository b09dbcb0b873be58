"""The allowance for further training, on made-up learning curves."""

import numpy as np
import pytest

from tcgkit.stats.drift import UNMEASURED, Move, allowed, drifts, family_drifts, least_allowance
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import Band, judge

NOISE = 0.01


def figure(value, error=NOISE):
    return Estimate(value, value - 1.96 * error, value + 1.96 * error, 2500)


def test_a_figure_that_clearly_moved_has_not_settled_and_reaches_further_ahead():
    [found] = allowed([figure(0.66)], [Move(0.08, NOISE**2)])
    assert not found.settled and found.drift == 0.08
    assert found.high - 0.66 > 0.66 - found.low and found.high > 0.73


def test_a_move_that_chance_explains_or_that_is_small_has_settled():
    noisy, small, short = Move(0.03, 0.02**2), Move(0.015, 1e-8), Move(0.4, 1e-8, level=10)
    assert all(family_drifts([each])[0].settled for each in (noisy, small, short))
    assert not family_drifts([Move(0.6, 1e-8, level=10)])[0].settled


def test_what_training_cannot_touch_gets_no_allowance():
    assert allowed([figure(0.7)], [Move(0, 0)])[0].margin == pytest.approx(figure(0.7).margin)


def test_a_deck_that_stood_still_allows_for_another_style_and_less_so_after_long_training():
    def allowance(key, training):
        return drifts({key: Move(0, 1e-8, least=least_allowance(key, training))})[key].either_way

    assert allowance(("deck", "a"), 4) == pytest.approx(0.03)
    assert allowance(("deck", "a"), 64) == pytest.approx(0.015)
    assert allowance(("matchup", "a", "b"), 4) > 0.04 > 0.001 > allowance(("first_score",), 4)


def test_standing_still_is_not_believed_where_like_figures_move():
    moves = {
        ("matchup", "a", x): Move(size, NOISE**2)
        for x, size in zip("bcde", (0, 0.05, -0.04, 0.06), strict=True)
    }
    found = drifts(moves | {("first_score",): Move(0, NOISE**2)})
    assert found["matchup", "a", "b"].either_way > 0.04 > 0.015 > found["first_score",].either_way


def test_one_mover_among_many_is_found_and_noise_alone_seldom_gives_one():
    sizes = np.random.default_rng(0).normal(0, 0.02, (100, 200))
    found = [family_drifts([Move(x, 0.02**2) for x in row]) for row in sizes]
    assert sum(not all(each.settled for each in row) for row in found) <= 10
    moved = family_drifts([Move(0.15, 0.02**2), *(Move(x, 0.02**2) for x in sizes[0])])
    assert not moved[0].settled and moved[0].restless


def test_a_figure_with_few_games_neither_widens_nor_breaks_its_family():
    usual = [Move(0.0, NOISE**2)] * 10
    found = family_drifts([*usual, Move(0.3, 0.25**2), UNMEASURED])
    assert all(each.settled for each in found) and found[0].either_way < 0.1


def test_intervals_hold_the_end_of_learning_curves_that_level_off():
    # Each doubling moves a matchup 0.6 times as far as the last, partly in the same direction.
    random, hits, plain = np.random.default_rng(1), [], []
    for _ in range(300):
        last = random.normal(0, 0.025, 6)
        truths = 0.5 + 0.5 * last + random.normal(0, 0.6 * 0.025, 6)
        figures = [figure(x) for x in random.normal(0.5, NOISE, 6)]
        moves = [Move(x, 2 * NOISE**2) for x in random.normal(last, 2**0.5 * NOISE)]
        hits += [x.low <= truth <= x.high for x, truth in zip(allowed(figures, moves), truths, strict=True)]
        plain += [x.low <= truth <= x.high for x, truth in zip(figures, truths, strict=True)]
    assert np.mean(plain) < 0.7 and np.mean(hits) > 0.9


def test_no_number_of_games_is_promised_to_do_what_only_training_can():
    [near, far] = allowed([figure(0.54), figure(0.5, 0.04)], [Move(0.015, 1e-8)] * 2)
    assert [judge([x], Band(0.45, 0.55))[0].games_needed is None for x in (near, far)] == [True, False]
