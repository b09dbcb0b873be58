"""Whether a subset can reach its total, against brute force."""

import itertools
import random

import pytest


@pytest.mark.parametrize("weights", [range(5), range(-4, 5), range(-90_000, 90_001, 15_000)], ids=str)
def test_a_subset_exists_just_when_brute_force_finds_one(tiny, weights):
    kernel = tiny("cards = subset(me.hand)", limits={"lists": 100}).functions
    chance, verdicts = random.Random(1), set()
    for _ in range(400):
        pool = [(chance.choice(weights), chance.random() < 0.3) for _ in range(chance.randint(0, 7))]
        total = sum(chance.choices(weights, k=chance.randint(0, 3)))
        least, most, need = chance.randint(0, 4), chance.choice([0, 1, 2, 3, 5, 99]), chance.random() < 0.4
        expected = any(
            sum(weight for weight, _ in taken) == total and (not need or any(x for _, x in taken))
            for size in range(least, min(most, len(pool)) + 1)
            for taken in itertools.combinations(pool, size)
        )
        members = kernel["new_list"]()
        for weight, is_needed in pool:
            kernel["add_member"](members, 0, weight, 0, 0, is_needed)
        assert bool(kernel["subset_exists"](members, 0, total, least, most, need)) == expected
        verdicts.add(expected)
    assert verdicts == {False, True}


@pytest.mark.parametrize(
    ("terms", "sizes"),
    [
        ("weight=it.size - 5, total=-1, count=3", 1 + 4 + 9),
        ("weight=it.size * 100000, total=1000000", 1 + 9),
    ],
)
def test_weights_may_be_negative_or_large(tiny, terms, sizes):
    game = tiny(f"cards = subset(me.hand, {terms})\ngame.answer = sum(cards, it.size)")
    assert game.answer == sizes


def test_a_subset_without_a_total_may_be_of_any_size(tiny):
    effect = "cards = subset(me.pile, count=35)\ngame.answer = len(cards)"
    assert tiny(effect, zones={"pile": {"start": ["35 Wren"]}}).answer == 35
