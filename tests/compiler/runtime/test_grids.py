"""Slots, and moves that stay in a zone."""

import pytest

AROUND = {"around": "xxx xxx xxx"}
CORNER = "slot(me.yard, 1, 1)"


@pytest.mark.parametrize(
    "test",
    [
        f"covers(around, none, {CORNER})",
        f"covers(around, {CORNER}, top(me.hand).slot, reach=5)",
        "covers(around, none, none)",
        f"distance(none, {CORNER}) <= 28",
        "distance(none, none) <= 28",
    ],
)
def test_none_is_no_square(tiny, test):
    assert tiny(f"game.answer = 1 if {test} else 2", patterns=AROUND).answer == 2


@pytest.mark.parametrize(
    ("zone", "to", "column"),
    [("yard", "slot(me.yard, 1, 2)", 2), ("yard", CORNER, 1), ("yard", "me.yard", 1), ("pile", "pile", 0)],
)
def test_a_move_within_a_zone_keeps_state_and_boosts(tiny, zone, to, column):
    effect = f"""
    bird = first(me.hand)
    move(bird, me.{zone}); bird.fed = 3; boost(bird, size=1)
    move(bird, {to})
    game.answer = 1000 * len(me.{zone}.where(it.fed)) + 100 * bird.fed + 10 * bird.size + bird.column
    """
    assert tiny(effect, card_state={"fed": 0}).answer == 1320 + column


def test_a_step_frees_the_slot_that_it_leaves(tiny):
    effect = (
        f"move(first(me.hand), me.yard); move(me.yard, slot(me.yard, 2, 2)); move(top(me.hand), {CORNER})"
    )
    assert tiny(f"{effect}; game.answer = {CORNER}.card.size").answer == 9


def test_a_move_to_the_other_players_grid_is_a_change_of_zone(tiny):
    effect = "bird = first(me.hand); move(bird, me.yard); bird.fed = 3; move(bird, foe.yard)"
    assert tiny(f"{effect}; game.answer = 1 + bird.fed", card_state={"fed": 0}).answer == 1


def test_a_card_can_go_under_its_own_pile(tiny):
    assert tiny("move(top(me.hand), me.hand, bottom=True); game.answer = first(me.hand).size").answer == 9
