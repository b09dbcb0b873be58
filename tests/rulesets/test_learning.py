"""Learned bots at a full table, in brief. tests/benchmarks/shares.py measures every game at full effort."""

import pytest

import tcgkit
from tests.rulesets.counts import ruleset


def test_kuhn_for_three_favours_the_first_seat_by_chance_and_the_last_by_skill():
    rules = ruleset("kuhn for 3")
    for bot, favoured in ("random", 0), (tcgkit.make_bot(tcgkit.Game(rules), "learned"), 2):
        seats = tcgkit.simulate(rules, 60_000, bots=bot, progress=False).summary()["seat_payoffs"]
        assert seats.pop(favoured)["low"] > max(0, *(each["high"] for each in seats))


@pytest.mark.parametrize(("name", "least"), [("hearts", 0.35), ("euchre", 0.6)])
def test_a_learned_side_among_random_ones_wins_far_more_than_its_share(name, least):
    bot = tcgkit.make_bot(tcgkit.Game(name), "learned")
    assert (
        tcgkit.simulate(name, 1200, bots=(bot, "random"), progress=False).summary()["a_score"]["low"] > least
    )
