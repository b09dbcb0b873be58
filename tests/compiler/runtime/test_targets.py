"""Targets that depend on earlier ones, and are checked again."""

import pytest

from tcgkit.ruleset import InputError

PAIR = "one = target(me.hand); two = target(me.hand.where(it.size > one.size))"


@pytest.fixture
def use(either):
    def play(effect, heading="use", **sections):
        cards = {"Owl": {"size": 2, "effect": f"{heading}: {effect}"}}
        abilities, verbs = {"use": {"once": "stay"}}, {"shrink()": "boost(top(me.hand), size=-8)"}
        return either(
            "create('Owl', me.yard)", offer=["use"], abilities=abilities, cards=cards, verbs=verbs, **sections
        )

    return play


@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        (f"{PAIR}; game.answer = 10 * one.size + two.size", 49),  # The Stork is never offered first.
        (f"{PAIR}; three = target(me.hand.where(it.size > two.size)); game.answer = one.size", 1),
        ("one = target(me.hand); two = target(me.hand.where(it.size > one.size + 8)); game.answer = 1", 0),
        ("game.answer = sum(target(me.hand, at_most=2), it.size)", 9 + 4),
        ("game.answer = 1 + len(target(me.pile, at_most=2))", 1),
        ("game.answer = sum(target(me.hand, count=4), it.size)", 18),
        ("game.answer = 1 + len(target(me.hand, at_least=5, at_most=6))", 0),
        ("game.answer = 1 + target(me.pile, optional=True).size", 1),
        (
            "x = target(me.hand, count=3); game.answer = target(me.hand.where(it not in x)).size",
            1,
        ),
    ],
)
def test_only_targets_that_can_be_finished_are_offered(use, effect, answer):
    assert use(effect).answer == answer


def test_declining_a_target_ends_its_picks(use):
    picks = iter([1, 0])
    assert use("game.answer = 1 + len(target(me.hand, at_most=3))", pick=lambda _: next(picks)).answer == 1


def test_a_target_that_no_longer_fits_an_earlier_one_is_none(use):
    assert use(f"{PAIR}; game.answer = 10 * one.size + two.size", heading="use(shrink)").answer == 40


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (
            "n = 2; move(target(me.hand.where(it.size > n)), pile)",
            "before the effect runs, so it can't use 'n'",
        ),
        ("move(target(me.hand, count=7), pile)", "room for 6 targets"),
        ("move(target(me.hand, at_most=len(me.hand)), pile)", "write a target's `at_most` out"),
        ("move(target(me.hand, at_least=3, at_most=2), pile)", "no larger"),
        ("game.answer = sum(target(range(5), count=2))", "several targets are cards, players or slots"),
    ],
)
def test_a_target_that_cannot_work_is_a_mistake_with_its_line(use, effect, cause):
    with pytest.raises(InputError, match=rf"rules\.yaml:\d+: .*{cause}"):
        use(effect)


def test_the_new_words_can_be_a_rulesets_own_names(tiny):
    params = dict.fromkeys(["count", "at_most", "optional", "choose_order", "triggers", "replacement"], 1)
    assert tiny(f"game.answer = {' + '.join(params)}", params=params).answer == 6
