"""`tcgkit.env`, judged by PettingZoo's own tests and against the engine."""

import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tcgkit
from tcgkit.ruleset import bundled

ROOT = Path(__file__).parents[2]
EVERY_GAME = [(name, None) for name in (*bundled(), "ninja-slayer/free-for-all")] + [("crazy-eights", 6)]
# Twelve cards of one name, numbers with no action of their own, and a secret choice that is made at once.
ODD_RULES = """
format: 1
players: 3
params: {divisor: 1, last_turn: 1}
card_types: {unit: {stats: [power]}}
cards: {Ant: {power: 1}, Bee: {power: 2}}
zones: {field: {start: [12 Ant]}, hand: {visible: owner, start: [2 Ant, Bee]}, set: {}}
card_state: {marked: false}
player_state: {bid: 0}
turn:
  - {step: mark, do: "choose(me.field, about='mark').marked = True"}
  - {step: bid, do: "me.bid = choose([5, 500, 5000], about='bid') // divisor"}
  - {step: seal, together: "card = choose(me.hand, about='seal')\\nmove(card, me.set)"}
endings: {time: {when: turn > last_turn, score: me.bid}}
limits: {turns: 2}
"""


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    (path := tmp_path_factory.mktemp("odd") / "rules.yaml").write_text(ODD_RULES)
    return tcgkit.load(path)


def legal(env):
    return [env.action_names[each] for each in np.flatnonzero(env.last()[0]["action_mask"])]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def seen(env, agent):
    row = env.observe(agent)["observation"]
    return {env.observation_names[each]: row[each] for each in np.flatnonzero(row)}


def play_out(env):
    """What each agent is told at the end."""
    told = []
    for _ in env.agent_iter():
        observation, *end = env.last()
        told += [end] * (end[1] or end[2])
        env.step(None if end[1] or end[2] else observation["action_mask"].argmax())
    return told


@pytest.mark.filterwarnings("error")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # as it must be at the end
@pytest.mark.parametrize(("name", "players"), EVERY_GAME)
def test_pettingzoo_accepts_it(name, players):
    api_test(tcgkit.env(name, players), num_cycles=60)
    seed_test(lambda: tcgkit.env(name, players), num_cycles=15)


@pytest.mark.parametrize(("name", "players"), EVERY_GAME)
def test_a_redrawn_world_is_observed_alike_and_actions_cover_the_options(name, players):
    env, chance = tcgkit.env(name, players), random.Random(1)
    env.reset(seed=3)
    for number in range(60):
        if (real := env.position).over:
            env.reset()
            continue
        before, offered = env.last()[0], env._actions.offered(real)
        assert {x.text for x in real.options()} == {x.text for each in offered.values() for x in each}
        assert not any(env.action_names[each].endswith("something else") for each in offered)
        if number % 4 == 0:
            env.position = real.resample(number)
            assert np.array_equal(env.last()[0]["observation"], before["observation"])
            assert env._actions.offered(env.position) == offered
            env.position = real
        env.step(chance.choice(np.flatnonzero(before["action_mask"])))


def test_an_action_keeps_its_meaning():
    env, chance = tcgkit.env("hearts"), random.Random(1)
    env.reset(seed=1)
    while not env.position.over:
        assert sorted(legal(env)) == sorted(f"{x.action}: {x.value}" for x in env.position.options())
        take(env, chance.choice(legal(env)))


def test_an_observation_tells_ones_own_card_and_the_bets_from_ones_own_seat():
    env = tcgkit.env("kuhn", 3)
    env.reset(seed=1)
    take(env, "bet")
    card, found = env.position.view(1).players[1].zones["hand"][0].name, seen(env, "player_1")
    assert [name for name in found if "holds" in name] == [f"me hand holds: {card}"]
    assert (found["me chips"], found["me+1 chips"], found["me+2 chips"]) == (1, 1, np.float32(np.log2(3)))
    assert {"latest 1 seat: me+2", "latest 1 action: bet", "seat: second"} < found.keys()
    assert legal(env) == ["fold", "call"] and not env.observe("player_2")["action_mask"].any()
    take(env, "fold", "fold")
    assert [reward for reward, *_ in play_out(env)] == [2, -1, -1]


def test_observations_tell_apart_just_what_a_player_can():
    """Kuhn for three has 12 points of decision, at each of which a player holds one of four cards."""
    env, chance, found = tcgkit.env("kuhn", 3), random.Random(1), set()
    env.reset(seed=1)
    for _ in range(1200):
        found.add(env.last()[0]["observation"].tobytes())
        env.step(chance.choice(list(env._legal)))
        if env.position.over:
            env.reset()
    assert len(found) == 12 * 4


def test_a_follow_up_reaches_every_option(odd):
    env = tcgkit.env(odd)
    take(env, "mark: Ant")
    assert legal(env) == [f"candidate {x}" for x in range(1, 9)] + ["later candidates"]
    take(env, "later candidates")
    assert (len(legal(env)), env.agent_selection) == (4, "player_0")
    take(env, "candidate 3")
    assert [x.values["marked"] for x in env.position.view().players[0].zones["field"]].index(True) == 10
    assert legal(env) == ["bid: 5", "bid: something else"]
    take(env, "bid: something else")
    assert seen(env, "player_0")["candidate 2 number"] == pytest.approx(np.log2(5001))
    assert not [name for name in seen(env, "player_1") if "candidate" in name]
    take(env, "candidate 2")
    assert env.position.view().players[0].values["bid"] == 5000
    assert [reward for reward, *_ in play_out(env)] == [1, -0.5, -0.5]


def test_a_sealed_choice_is_seen_only_by_its_player(odd):
    found = []
    for card in "Ant", "Bee":
        env = tcgkit.env(odd)
        take(env, "mark: Ant", "candidate 1", "bid: 5", f"seal: {card}")
        found.append([seen(env, agent) for agent in env.agents])
        assert env.agent_selection == "player_1" and f"my pick 1 name: {card}" in found[-1][0]
    assert found[0][1:] == found[1][1:]


def test_a_capped_game_is_truncated_and_so_is_a_broken_one(odd):
    ends = play_out(tcgkit.env(odd.tweak(last_turn=9)))
    assert [(*end[:3], end[3]["outcome"]) for end in ends] == [(0, False, True, "capped")] * 3
    with pytest.warns(UserWarning, match="rules.yaml:12"):
        ends = play_out(tcgkit.env(odd.tweak(divisor=0)))
    assert [(*end[:3], end[3]["outcome"]) for end in ends] == [(0, False, True, "error")] * 3


def test_a_seed_gives_a_series_of_games():
    def series(env, seed):
        hands = []
        for each in (seed, None, None):
            env.reset(each)
            hands.append(env.render())
        return hands

    env = tcgkit.env("euchre", render_mode="ansi")
    assert series(env, 1) == series(pickle.loads(pickle.dumps(env)), np.int64(1))
    assert len({*series(env, 1), *series(env, 2)}) == 6


def test_the_rendering_shows_the_agents_own_side(capsys):
    env = tcgkit.env("kuhn", render_mode="human")
    env.reset(seed=1)
    mine, theirs = (env.position.view(x).players[x].zones["hand"][0].name for x in (0, 1))
    assert mine in (text := capsys.readouterr().out) and theirs not in text
    assert f"{env.action_names.index('bet')}  bet" in text


def test_each_seat_brings_its_deck():
    env = tcgkit.env("ninja-slayer", decks=["wall", "rush"])
    assert {"me brought: rush", "me+1 brought: wall"} < seen(env, "player_1").keys()


def test_mistakes_are_explained():
    env = tcgkit.env("kuhn")
    for action in env.action_names.index("fold"), None, -1, 1.5:
        with pytest.raises(ValueError, match=r"player_0 can't take .* only \d \(check\), \d \(bet\)"):
            env.step(action)
    with pytest.raises(tcgkit.InputError, match="2 to 4"):
        tcgkit.env("kuhn", 5)
    with pytest.raises(tcgkit.InputError, match="3 players"):
        tcgkit.env("ninja-slayer/free-for-all", decks=["wall", "rush"])
    with pytest.raises(tcgkit.InputError, match="ansi"):
        tcgkit.env("kuhn", render_mode="rgb_array")


def test_the_pages_example_plays_a_game(capsys):
    page = (ROOT / "docs" / "own-bots.md").read_text(encoding="utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.S)[-1], {})
    assert sum(float(line.split()[1]) for line in capsys.readouterr().out.splitlines()[-3:]) == 0
