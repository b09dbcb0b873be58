"""What a rule's use of a secret gives away is kept by a redraw, and what it only holds in a name is not.

Each player's deck is two Ants, a Bear, two Cats and a Fox, and the first has drawn three. The expected worlds
are worked out from the rules.
"""

from itertools import product

import pytest

from tcgkit.engine import views
from tcgkit.engine.layout import SPECTATOR
from tests.engine.menagerie import cards, names, starter, with_cases

COSTS = {"Ant": 1, "Bear": 2, "Cat": 2, "Fox": 3}
WAIT = "may('wait', by=foe)\n"
BIG = "found = me.hand.where(it.cost > 1)\n"
CASES = {
    "found": f"{BIG}{WAIT}move(found, table)",
    "counted": f"{BIG}{WAIT}game.count = len(found)",
    "spent": f"game.count = 1\nfound = me.hand.where(it.cost > game.count)\n"
    f"game.count = 3\n{WAIT}move(found, table)",
    "joined": f"found = me.hand.where(it.cost == 2) | me.hand.where(it.cost == 3)\n{WAIT}move(found, table)",
    "leading": f"found = first(me.hand.where(it.cost > 1), 2)\n{WAIT}move(found, table)",
    "dearer": f"found = me.hand.where(it.cost > top(me.deck).cost)\n{WAIT}move(found, table)",
    "different": f"found = distinct(me.hand)\n{WAIT}move(found, table)",
    "each": f"for card in (foe | me.hand.where(it.cost > 1)):\n  {WAIT}  game.count += 1",
    "used": f"{BIG}{WAIT}move(found, me.traps, face_down=True)",
    "some": f"found = me.hand.where(it.cost == 3)\nif found:\n  game.count = 1\n{WAIT}move(found, table)",
    "one": f"card = first(me.hand.where(it.cost == 3))\n{WAIT}move(card, table)",
    "numbers": f"found = range(top(me.deck).cost)\n{WAIT}game.count = len(found)",
    "ending": "pass",
    "check": "pass",
    "sweep": "pass",
    "trigger": "trigger(bell, me)",
    "replacement": "ring()",
    "chosen": "top(me.hand).level = choose(range(1, 4))",
    "added": "n = choose(range(1, 4))\ntop(me.hand).level += n + 1",
    "copied": "n = top(me.deck).cost\ntop(me.hand).level = n",
    "high": "me.bid = random(range(4))\nif me.bid > 1:\n  game.count = 1",
    "paid": "me.bid = random(range(4))\ngame.count = abs(me.bid - 2)",
    "again": "me.bid = random(range(4))\ngame.count = me.bid\nme.bid = random(range(4))",
    "beaten": "me.bid = random(range(4))\nif top(me.deck).cost > me.bid:\n  game.count = 1",
    "stale": "n = top(me.hand).cost\ngame.count = 0\nif top(me.deck).cost > n:\n  game.count = 1",
    "none": "reveal(me.deck), shuffle(me.deck), move(top(me.deck), me.traps, face_down=True)\n"
    "move(top(me.hand), me.traps, face_down=True)\ngame.count = len(me.traps.where(it.cost > 3))",
    "changed": "transform(me.hand, random(pool))",
    "glimpsed": "transform(me.hand, random(pool))\nreveal(top(me.hand))",
    "apart": "for card in me.hand:\n  transform(card, random(pool))",
    "twins": f"kind = random(pool)\ncreate(kind, me.hand)\n{WAIT}create(kind, me.hand)",
    "shown": "kind = random(pool)\ncreate(kind, me.hand), create(kind, table)",
}
MORE = """
game_state: {count: 0}
events: ["bell(player)"]
verbs: {ring(): game.count = 0}
turn: [{step: begin, do: pass}, {step: look, do: "may('look', by=foe)"}]
"""


def is_case(name):
    return f"case == {list(CASES).index(name)}"


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    big = "top(first_player.deck).cost > 1"
    changes = {
        "endings": {"outfoxed": {"lose": f"{is_case('ending')} and any(me.hand, it.cost == 3)"}},
        "checks": {
            "peek": {
                "when": f"{is_case('check')} and turn and not game.count and {big}",
                "do": "game.count = 1",
            },
            "sweep": {
                "each": "hand",
                "when": f"{is_case('sweep')} and it.cost == 1",
                "do": "move(it, table)",
            },
        },
        "rules": {
            "bell": f"on bell if {big}: game.count = 1",
            "ring": f"instead ring if {big}: game.count = 1",
        },
    }
    return starter(with_cases(tmp_path_factory.mktemp("lessons"), MORE, CASES, **changes), CASES)


def value(state, name):
    view = views.view(state, SPECTATOR)
    return {**view.shared.values, **view.players[0].values}[name]


def worlds(state, count=50):
    return [state.resample(seed) for seed in range(count)]


def played_on(state):
    state = state.copy()
    state.apply(0)
    return state


def dearer(hand, cost):
    return tuple(name for name in hand if COSTS[name] > cost)


FINDS = {
    "found": lambda hand, _: dearer(hand, 1),
    "spent": lambda hand, _: dearer(hand, 1),
    "joined": lambda hand, _: tuple(sorted(dearer(hand, 1), key=COSTS.get)),
    "leading": lambda hand, _: dearer(hand, 1)[:2],
    "dearer": lambda hand, deck: dearer(hand, COSTS[deck[-1]]),
    "different": lambda hand, _: tuple(dict.fromkeys(hand)),
}


@pytest.mark.parametrize("case", FINDS)
def test_a_redraw_finds_its_own_cards_for_a_name(start, case):
    states = [start(case, seed) for seed in range(12)]
    assert len({(repr(each.view(1)), each.view(1).unseen) for each in states}) == 1
    assert len({names(played_on(each.resample(5)), "table") for each in states}) == 1
    for world in [*states, *worlds(states[0]), *worlds(states[0].resample(1), 5)]:
        assert names(played_on(world), "table") == FINDS[case](names(world, "hand"), names(world, "deck"))


def test_a_redraw_counts_its_own_cards(start):
    counts = {
        value(played_on(each), "count"): len(dearer(names(each, "hand"), 1))
        for each in worlds(start("counted"))
    }
    assert counts == {1: 1, 2: 2, 3: 3}


def test_a_loop_that_waits_goes_on_through_the_cards_of_the_redraw(start):
    for world in worlds(start("each")):
        hand = names(world, "hand")
        while not world.over:
            world.apply(0)
        assert value(world, "count") == 1 + len(dearer(hand, 1))


def test_the_cards_of_a_name_are_known_to_have_passed_once_they_are_used(start):
    for world in (world for seed in range(4) for world in worlds(played_on(start("used", seed)), 15)):
        assert "Ant" not in names(world, "traps") and set(names(world, "hand")) <= {"Ant"}


@pytest.mark.parametrize("case", ["some", "one"])
def test_a_redraw_keeps_to_what_was_shown_of_a_find(start, case):
    states = {"Fox" in names(each, "hand"): each for each in (start(case, seed) for seed in range(10))}
    for has_fox in (False, True):
        assert {names(played_on(each), "table") for each in worlds(states[has_fox])} == {("Fox",) * has_fox}


def test_values_that_a_redraw_could_not_find_again_are_an_error(start):
    assert "read from a hidden card or a secret before" in played_on(start("numbers")).result().ending


def test_a_game_that_goes_on_shows_that_no_ending_holds(start):
    state = next(each for seed in range(20) if not (each := start("ending", seed)).over)
    assert {name for each in worlds(state) for name in names(each, "hand")} == {"Ant", "Bear", "Cat"}


def test_a_check_shows_that_no_card_is_left_for_it(start):
    assert {name for each in worlds(start("sweep")) for name in names(each, "hand")} == {"Bear", "Cat", "Fox"}


@pytest.mark.parametrize("case", ["check", "trigger", "replacement"])
def test_a_condition_on_a_hidden_card_shows_its_answer(start, case):
    states = {value(each, "count"): each for each in (start(case, seed) for seed in range(10))}
    tops = {count: {names(each, "deck")[-1] for each in worlds(state)} for count, state in states.items()}
    assert tops == {0: {"Ant"}, 1: {"Bear", "Cat", "Fox"}}


@pytest.mark.parametrize(("case", "level"), [("chosen", 3), ("added", 4)])
def test_a_value_that_was_openly_chosen_for_a_hidden_card_stays_on_it(start, case, level):
    state = start(case)
    assert any(each.told_to(1).endswith(": 3") for each in state.events)
    assert {tuple(card.values["level"] for card in cards(each, "hand")) for each in worlds(state)} == {
        (0, 0, level)
    }


def test_a_value_from_one_hidden_card_to_another_stays_secret(start):
    redrawn = (start("copied", seed).resample(1) for seed in range(12))
    assert len({cards(each, "hand")[-1].values["level"] for each in redrawn}) == 1


@pytest.mark.parametrize(
    ("case", "alike"), [("high", [{0, 1}, {2, 3}]), ("paid", [{0}, {2}, {1, 3}]), ("again", [{0, 1, 2, 3}])]
)
def test_the_use_of_a_secret_number_shows_that_much_until_it_is_set_again(start, case, alike):
    states = {value(each, "bid"): each for each in (start(case, seed) for seed in range(20))}
    for bid in range(4):
        assert {value(each, "bid") for each in worlds(states[bid])} == next(x for x in alike if bid in x)


@pytest.mark.parametrize("case", ["beaten", "stale"])
def test_a_test_of_one_secret_against_another_gives_away_neither(start, case):
    states = [start(case, seed) for seed in range(30)]
    redrawn = {(value(x, "count"), x.view(1).unseen, names(x.resample(1), "deck")) for x in states}
    assert len(redrawn) == 2


def test_a_count_of_none_leaves_the_order_of_unknown_cards(start):
    state = start("none")
    deck = {*names(state, "deck"), names(state, "traps")[0]}
    assert {names(each, "traps")[0] for each in worlds(state)} == deck


def test_cards_that_one_lot_transformed_are_alike(start):
    assert {names(each, "hand") for each in worlds(start("changed"))} == {(name,) * 3 for name in COSTS}
    assert {names(each, "hand") for each in worlds(start("apart"), 600)} == set(product(COSTS, repeat=3))


@pytest.mark.parametrize("case", ["glimpsed", "shown"])
def test_one_card_of_a_lot_shows_the_others(start, case):
    for state in (start(case, seed) for seed in range(4)):
        assert {names(each, "hand")[-2 + (case == "shown")] for each in worlds(state, 20)} == {
            names(state, "hand")[-1]
        }


def test_a_kind_that_is_used_before_and_after_a_decision_is_redrawn_as_one(start):
    assert {names(played_on(each), "hand")[-2:] for each in worlds(start("twins"))} == {(x, x) for x in COSTS}
