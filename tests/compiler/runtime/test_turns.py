"""Whose turn comes next."""

import pytest


@pytest.fixture
def order(tiny):
    """The seats of the first six turns, when the first has this effect."""

    def play(effect, players=4, **sections):
        note = "game.answer = game.answer * 10 + me.seat"
        turn = [
            {"step": "note", "when": "turn < 7", "do": note},
            {"step": "day", "when": "turn == 1", "do": effect},
            {"step": "night"},
        ]
        endings = {"dusk": {"when": "turn > 6"}, "fall": {"lose": "me.fallen"}}
        state = {"fallen": False, "resting": False}
        return tiny("", turn=turn, players=players, endings=endings, player_state=state, **sections).answer

    return play


@pytest.mark.parametrize(("players", "seats"), [(1, 111111), (2, 121212), (3, 123123), (6, 123456)])
def test_play_goes_to_the_left(order, players, seats):
    assert order("pass", players) == seats


@pytest.mark.parametrize(
    ("effect", "seats"),
    [
        ("skip_turn(me.next)", 134123),
        ("skip_turn(me.next), skip_turn(me.next)", 134134),
        ("skip_turn(opponents)", 112341),
        ("reverse_turns()", 143214),
        ("reverse_turns(), skip_turn(me.next)", 132143),
        ("extra_turn()", 112341),
        ("extra_turn(me.right)", 142341),
        ("extra_turn(me.right), extra_turn(), extra_turn()", 111423),
        ("extra_turn(), skip_turn(me)", 123412),
        ("next_turn(me.right)", 141234),
        ("next_turn(me)", 112341),
        ("next_turn(me.right), extra_turn(me.left)", 124123),
        ("next_turn(none), skip_turn(none), extra_turn(none)", 123412),
        ("me.left.fallen = True", 134134),
        ("me.fallen = True", 123423),
        ("me.right.fallen = True; next_turn(me.right); extra_turn(me.right)", 112312),
    ],
)
def test_the_rules_change_the_order(order, effect, seats):
    assert order(effect) == seats


@pytest.mark.parametrize(("effect", "seats"), [("skip_turn(foe)", 112121), ("reverse_turns()", 121212)])
def test_so_they_do_for_two(order, effect, seats):
    assert order(effect, 2) == seats


@pytest.mark.parametrize(
    ("effect", "seats"),
    [
        ("next_turn(me.right)", 412341),
        ("reverse_turns()", 143214),
        ("skip_turn(me)", 234123),
        ("me.resting = True", 234234),
    ],
)
def test_the_set_up_can_say_who_starts(order, effect, seats):
    assert order("pass", setup=[{"step": "cut", "do": effect}], sits_out="me.resting") == seats


def test_if_all_sit_out_the_turns_still_go_round(order):
    assert order("players.resting = True", sits_out="me.resting") == 123412
