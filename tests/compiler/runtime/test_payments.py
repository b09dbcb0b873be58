"""Costs are fixed, and can be paid together, before any is paid."""

import pytest

VERBS = {
    "spend(n)": {"can": "me.seed >= n", "do": "me.seed -= n"},
    "shed()": {"can": "me.hand", "do": "move(choose(me.hand), pile)"},
    "shed_big()": {
        "can": "any(me.hand, it.size > 5)",
        "do": "move(choose(me.hand.where(it.size > 5)), pile)",
    },
    "shed_some(n)": {"can": "len(me.hand) >= n", "do": "move(subset(me.hand, count=n), pile)"},
    "flee()": "move(self, pile)",
    "crow()": {"can": "self in yard", "do": "trigger(call, me)"},
}


@pytest.fixture
def use(either):
    """Uses an Owl's ability once if it is offered, which sets the answer."""

    def play(costs, answer="1", kind=None, **sections):
        return either(
            "create('Owl', me.yard)",
            offer=["use"],
            abilities={"use": {"once": "stay"} | ({"cost": kind} if kind else {})},
            cards={"Owl": {"size": 2, "effect": f"use({costs}): game.answer = {answer}"}},
            player_state={"seed": 5},
            events=["call(player)"],
            verbs=VERBS,
            **sections,
        )

    return play


@pytest.mark.parametrize(
    ("costs", "kind", "is_offered"),
    [
        ("spend(3), spend(2)", None, True),
        ("spend(3), spend(3)", None, False),
        ("spend(3)", "spend(3)", False),
        ("shed_some(2), shed_some(2)", None, True),
        ("shed_some(3), shed, shed", None, False),
        ("shed_big, shed_big", None, False),
        ("flee", "crow", True),  # in the other order
    ],
)
def test_an_ability_is_offered_just_when_its_costs_can_be_paid_together(use, costs, kind, is_offered):
    assert use(costs, kind=kind).answer == is_offered


def test_only_choices_that_leave_the_other_costs_payable_are_offered(use):
    # The last option is always taken, and that would be the Stork, which the second cost needs.
    assert use("shed, shed_big", "sum(me.pile, it.size)").answer == 4 + 9


def test_a_price_is_fixed_before_any_cost_is_paid(use):
    assert use("shed", "10 + me.seed", kind="spend(9 - len(me.hand))").answer == 10


def test_what_a_cost_triggers_waits_until_all_are_paid(use):
    game = use("crow, spend(5)", "10 + me.seed", rules={"thief": "on call: me.seed = me.seed // 2"})
    assert game.answer == 10


def test_trying_the_costs_counts_no_use(use):
    game = use("spend(3), spend(2)")
    assert game.uses("verb", "spend") == 2


def test_a_cost_that_a_replacement_spoils_is_an_error_and_no_debt(use):
    game = use("shed, spend(5)", rules={"toll": "instead of shed: me.seed -= 1"})
    assert "rules.yaml:" in game.ending and "left another unpayable" in game.ending
