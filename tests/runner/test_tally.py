from collections import Counter

import numpy as np
import pytest

from tcgkit.ruleset import load
from tcgkit.runner.summaries import summary
from tcgkit.runner.tally import from_data
from tcgkit.stats.sums import Sums

RULES = load("goofspiel")


def scores(deals):
    """From deals as format 1 counts them."""
    return summary(RULES, from_data({"games": 1, "deals": deals}), [Sums()] * 2, 0, {})


def test_independent_games_get_wilsons_interval():
    # Newcombe (1998) gives this for 81 of 263. A variance that is itself estimated widens it a little.
    found = scores({"first_wins/": 81, "second_wins/": 182})["first_score"]
    assert list(found.values()) == pytest.approx([81 / 263, 0.2553, 0.3662], abs=1e-3)


def test_a_pair_that_always_agrees_counts_as_one_game():
    paired = scores({"first_wins/first_wins": 60, "second_wins/second_wins": 40})
    assert paired["first_score"] == pytest.approx(
        scores({"first_wins/": 60, "second_wins/": 40})["first_score"]
    )
    assert paired["a_score"]["estimate"] == 0.5 and paired["a_score"]["high"] < 0.53


def test_unfinished_games_are_counted_but_not_scored():
    found = scores({"first_wins/capped": 3, "errors/draws": 1})
    assert (found["capped"], found["errors"], found["first_score"]["estimate"]) == (3, 1, 3.5 / 4)


def test_intervals_cover_the_truth_when_the_deal_matters():
    random, names, covered = np.random.default_rng(1), np.array(["second_wins", "first_wins"]), 0
    for _ in range(600):
        luck = random.choice([0.2, 1.0], size=(100, 1))  # so the first seat scores 0.6
        deals = Counter(map("/".join, names[(random.random((100, 2)) < luck).astype(int)]))
        found = scores(deals)["first_score"]
        covered += found["low"] <= 0.6 <= found["high"]
    assert 0.93 <= covered / 600 <= 0.975
