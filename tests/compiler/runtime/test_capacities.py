"""Passing a capacity gives the line, the limit and what to change. The effect stands on line 2."""

import re

import pytest

from tcgkit.ruleset import InputError

MANY = {"game_state": {"many": 900}}
CHORUS = {"size": 1, "effect": "; ".join(["on any call in hand: pass"] * 30)}
CASES = {
    "options": (
        "game.answer = choose(range(game.many))",
        MANY,
        r"more than \d{3} options; set limits\.options",
    ),
    "lists": ("some = range(game.many)", MANY, r"more than \d+ values; set limits\.lists"),
    "tokens": ("for _ in range(200): create('Wren', me.pile)", {}, r"more than 128 .* raise limits\.tokens"),
    "boosts": ("for _ in range(50): boost(top(me.hand), size=1)", {}, r"raise limits\.boosts, which is 48"),
    "stack": (
        "with together:\n for _ in range(30): game.answer += 1",
        {},
        r"raise limits\.stack, which is 48",
    ),
    "abilities": (
        "for _ in range(20): create('Owl', me.hand)",
        {"cards": {"Owl": CHORUS}, "events": ["call(player)"]},
        r"more than \d{3} abilities are live; set limits\.abilities",
    ),
}


@pytest.mark.parametrize("key", CASES)
def test_a_full_room_names_the_key_that_widens_it(tiny, key):
    effect, sections, cause = CASES[key]
    assert re.search(rf"rules\.yaml:[23]: .*{cause}", tiny(effect, **sections).ending)
    assert tiny(effect, limits={key: 1000}, **sections).ending == "dusk"


@pytest.mark.parametrize("stop", ["900", "longest + 1"])
def test_a_range_of_known_length_has_room(tiny, stop):
    params = {"longest": {"default": 899, "range": [1, 1000]}}
    assert tiny(f"game.answer = choose(range({stop}))", params=params).answer == 899


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("some = subset(me.pile, weight=1, total=33, count=33)", "can count up to 30 cards"),
        (
            "for x in me.pile: boost(x, size=random(range(9999)), turns=forever)\n"
            "some = subset(me.pile, weight=2 * it.size, total=200001)",
            "more than 4,096 different sums",
        ),
        ("game.answer = 65536 * 65536", "the limit is 2,147,483,647"),
    ],
)
def test_a_fixed_capacity_is_named_with_its_line(tiny, effect, cause):
    ending = tiny(effect, zones={"pile": {"start": ["40 Wren"]}}).ending
    assert re.search(rf"rules\.yaml:[23]: .*{cause}", ending)


def test_a_loop_in_a_test_is_placed_when_it_runs_away(tiny):
    endings = {"never": {"when": "any(range(99999), it < 0)"}}
    assert re.search(
        r"rules\.yaml:7: too much work", tiny("pass", endings=endings, constants={"WORK_LIMIT": 999}).ending
    )


def test_a_circle_of_triggers_is_placed(tiny):
    rules = {"echo": "on call: trigger(call, me); game.answer += 1"}
    game = tiny("trigger(call, me)", rules=rules, events=["call(player)"], constants={"NESTING_LIMIT": 9})
    assert re.search(r"rules\.yaml:8: abilities nested too deeply: the limit is 250", game.ending)


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ({"limits": {"tokens": 6000}}, "lower limits.tokens, which is 6,000"),
        ({"zones": {"pile": {"start": ["3000 Wren"]}}}, "start with fewer in 'pile', which adds 6,000"),
    ],
)
def test_too_many_cards_names_where_most_come_from(tiny, sections, cause):
    with pytest.raises(InputError, match=rf"rules\.yaml:\d+: .*limit of 4,000; {cause}"):
        tiny("create('Wren', me.pile)", **sections)
