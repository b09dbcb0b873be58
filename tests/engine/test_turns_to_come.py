"""Skips, extra turns and a turn that is handed on are public, as soon as they are done and no sooner."""

import pytest

import tcgkit
from tcgkit.display.board import board
from tcgkit.display.scenes import Scenery

RULES = """
format: 1
players: 4
player_state: {fallen: false}
game_state: {plotting: false}
turn:
  - {step: act, offer: [trip, lend, hand_on, turn_round, fell, plot]}
  - {step: plot, when: game.plotting, together: "victim = choose(opponents)\\nskip_turn(victim)"}
actions:
  trip: {do: skip_turn(me.left)}
  lend: {do: extra_turn(me.right)}
  hand_on: {do: next_turn(me.left.left)}
  turn_round: {do: reverse_turns()}
  fell: {do: me.left.fallen = True}
  plot: {do: game.plotting = True; end_step()}
endings: {fall: {lose: me.fallen}, time: {when: turn > 9}}
"""
NONE = 0, 0, 0, 0


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    (path := tmp_path_factory.mktemp("turns") / "rules.yaml").write_text(RULES)
    return tcgkit.Game(path)


def after(game, actions):
    state = game.start()
    for action in actions.split():
        state.apply(next(each for each in state.options() if action in (each.action, each.value)))
    return state


@pytest.mark.parametrize(
    ("actions", "told"),
    [
        ("", (0, NONE, NONE, None)),
        ("trip trip lend", (0, (0, 2, 0, 0), (0, 0, 0, 1), None)),
        ("trip trip pass", (2, (0, 1, 0, 0), NONE, None)),
        ("hand_on", (0, NONE, NONE, 2)),
        ("hand_on pass", (2, NONE, NONE, None)),
        ("lend pass", (3, NONE, NONE, 1)),
        ("lend pass turn_round", (3, NONE, NONE, 3)),
        ("fell lend pass", (3, NONE, NONE, 2)),
        ("lend pass pass", (1, NONE, NONE, None)),
    ],
)
def test_every_seat_sees_them_and_a_redraw_keeps_them(game, actions, told):
    state = after(game, actions)
    for view in (*map(state.view, range(4)), state.resample(1).view()):
        assert (view.active, view.skips, view.extra_turns, view.next_in_line) == told


def test_a_sealed_choice_shows_in_none_until_all_have_chosen(game):
    one, other = after(game, "plot third third"), after(game, "plot fourth fourth")
    assert one.view(2) == other.view(2) and board(one, 3) == board(other, 3)
    assert one.view(2).skips == NONE
    assert after(game, "plot third third fourth first").view(2).skips == (1, 0, 2, 1)


def test_both_boards_show_them(game):
    state = after(game, "trip trip lend hand_on turn_round")
    expected = {
        0: [],
        1: [("turns to skip", "2")],
        2: [],
        3: [("extra turns", "1")],
        None: [("play goes", "to the right"), ("next in line", "third")],
    }
    assert {each.seat: [*each.values] for each in board(state, 1).panels} == expected
    scene = Scenery(game).scene(state, 1, ["first", "second", "third", "fourth"])
    assert {each["seat"]: each["values"] for each in scene.data["panels"]} == expected


def test_an_observation_has_them_from_its_own_seat(game):
    env = tcgkit.env(game.ruleset)
    env.reset(seed=1)
    for action in ("trip", "lend", "hand_on"):
        env.step(env.action_names.index(action))
    row = zip(env.observation_names, env.observe("player_1")["observation"], strict=True)
    seen = {name for name, number in row if number and name.endswith(("skips", "turns", "line: me+1"))}
    assert seen == {"me skips", "me+2 extra turns", "next in line: me+1"}
