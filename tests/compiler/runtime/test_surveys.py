"""Where a survey gives a verdict on a subset, it is that of brute force."""

import itertools
import random

import pytest

from tcgkit.compiler.runtime import cells

UNSURE = -1


@pytest.fixture
def kernel(tiny):
    return tiny("cards = subset(me.hand, count=1)").functions


def listed(kernel, members):
    items = kernel["new_list"]()
    for weight, group, line in members:
        kernel["add_member"](items, 0, weight, group, line, 1)
    return items


def trials():
    chance = random.Random(3)
    for _ in range(150):
        weights = chance.choice([(0, 1, 2, 5, 9), (3, 14, 30, 31, 40), (-2, 1, 4)])
        members = [
            (chance.choice(weights), *chance.choices((1, 2, 3), k=2)) for _ in range(chance.randrange(6))
        ]
        yield members, [x for size in range(6) for x in itertools.combinations(members, size)]


def test_sums(kernel):
    verdicts = set()
    for (members, subsets), least in itertools.product(trials(), range(4)):
        sums = {sum(x[0] for x in each) for each in subsets if len(each) >= least}
        survey = kernel["reachable_sums"](listed(kernel, members), least)
        for total in range(-2, 34):
            verdicts.add(verdict := kernel["has_sum"](survey, total))
            assert verdict in (UNSURE, total in sums), (members, least, total)
    assert verdicts == {UNSURE, 0, 1}


@pytest.mark.parametrize("axes", [(1,), (1, 2)], ids=["same", "line"])
def test_sizes(kernel, axes):
    for members, subsets in trials():
        sizes = {len(each) for each in subsets if any(len({x[axis] for x in each}) == 1 for axis in axes)}
        survey = kernel["largest_subset"](listed(kernel, members), sum(axes))
        for least, most in itertools.product(range(1, 5), (0, 2, cells.LARGEST)):
            assert kernel["has_size"](survey, least, most) == any(least <= x <= most for x in sizes)
