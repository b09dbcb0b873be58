"""What is done to several items at once doesn't depend on their order."""

import pytest

FLOCK = {
    "events": ["fall(card)", "land(card)"],
    "card_state": {"shot": False},
    "verbs": {
        "drop(card)": "move(card, pile); trigger(fall, card)",
        "perch(card)": "move(card, yard); trigger(land, card)",
    },
}
WAYS = {
    "a check": ("yard.shot = True", {"shots": {"each": "yard", "when": "it.shot", "do": "drop(it)"}}),
    "a call": ("drop(yard)", {}),
}


def owl(effect):
    return {"Owl": {"size": 2, "effect": effect}}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("birds", [["Owl", "Wren", "Crow"], ["Wren", "Crow", "Owl"]], ids=str)
def test_a_watcher_hears_of_all_who_leave_with_it(either, way, birds):
    effect, checks = WAYS[way]
    cards, zones = owl("on any fall: game.answer += card.size"), {"yard": {"grid": [2, 2], "start": birds}}
    # Each player has the three birds, so each Owl hears of all six but itself.
    assert either(effect, cards=cards, zones=zones, checks=checks, **FLOCK).answer == 2 * (2 * 7 - 2)


@pytest.mark.parametrize("before", ["", "drop(first(me.hand)); resolve()\n"])
def test_a_watcher_that_leaves_still_hears_only_once(either, before):
    effect = (
        f"create('Owl', me.yard); create('Wren', me.yard); create('Wren', me.yard)\n{before}drop(me.yard)"
    )
    assert either(effect, cards=owl("on any fall once: game.answer += 1"), **FLOCK).answer == 1


def test_a_watcher_that_has_left_hears_nothing_later(either):
    effect = "create('Owl', me.yard); create('Wren', me.yard); drop(me.yard); drop(me.hand)"
    assert either(effect, cards=owl("on any fall: game.answer += card.size"), **FLOCK).answer == 1


@pytest.mark.parametrize("birds", [["Owl", "Wren"], ["Wren", "Owl"]], ids=str)
def test_a_replacement_covers_all_who_leave_with_its_card(either, birds):
    cards = owl("instead of drop if card != self and card.controller == me: game.answer += 1")
    zones = {"yard": {"grid": [2, 2], "start": birds}}
    assert either("drop(me.yard); drop(me.yard)", cards=cards, zones=zones, **FLOCK).answer == 1


def test_a_loop_is_no_moment(either):
    effect = "create('Owl', me.yard); create('Wren', me.yard)\nfor bird in me.yard:\n  drop(bird)"
    assert either(effect, cards=owl("on any fall: game.answer += 1"), **FLOCK).answer == 0


@pytest.mark.parametrize("birds", [["Owl", "Wren"], ["Wren", "Owl"]], ids=str)
def test_a_watcher_that_arrives_with_others_hears_only_of_itself(either, birds):
    cards, zones = owl("on any land: game.answer += card.size"), {"hand": {"start": birds}}
    assert either("perch(me.hand)", cards=cards, zones=zones, **FLOCK).answer == 2


def test_triggers_wait_for_the_end_of_their_moment(either):
    effect = "create('Owl', me.yard); create('Owl', me.yard); drop(me.yard)"
    assert either(effect, cards=owl("on fall: game.answer += len(me.pile)"), **FLOCK).answer == 2 + 2


def test_a_moment_has_room_for_more_triggers_than_a_stack(tiny):
    cards, zones = owl("on fall: game.answer += 1"), {"hand": {"start": ["70 Owl"]}}
    assert tiny("drop(hand)", cards=cards, zones=zones, **FLOCK).answer == 140


@pytest.mark.parametrize(
    "effect",
    ["tax(players, me.seed // 2)", "tax(players)", "players.seed -= me.seed // 2", "tax(players, half())"],
)
def test_arguments_are_read_once(tiny, effect):
    verbs = {"tax(player, n=me.seed // 2)": "player.seed -= n", "half()": "return me.seed // 2"}
    game = tiny(f"{effect}; game.answer = 100 * me.seed + foe.seed", verbs=verbs, player_state={"seed": 40})
    assert game.answer == 2020


@pytest.mark.parametrize(
    ("amount", "total"),
    [("max(x.size for x in me.hand)", 18 + 4 * 9), ("it.size + first(me.hand).size", 18 + 18 + 4 * 1)],
)
def test_a_boost_reads_anew_only_what_is_about_each_item(tiny, amount, total):
    assert tiny(f"boost(me.hand, size={amount}); game.answer = sum(me.hand, it.size)").answer == total


def test_a_player_is_asked_for_an_argument_once(tiny):
    asked = []
    tiny("boost(me.hand, size=choose(range(3)))", pick=lambda count: asked.append(count) or 0)
    assert asked == [3]
