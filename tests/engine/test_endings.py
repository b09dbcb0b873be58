"""Games that are hard to end: loops, long combos, idle moves, double defeats and crowded boards."""

import json
import os
import subprocess
import sys

import pytest

from tcgkit.bots import agents, make_bot, search
from tcgkit.bots.native.machine import address_of
from tcgkit.engine import Game
from tcgkit.outputs.rulesets import STARTER
from tcgkit.ruleset import load, overlay
from tcgkit.runner import simulate

# One ruleset, so that it compiles once. Each deck is a single card that brings about one ending.
RULES = """
format: 1
params: {life: {default: 200, range: [1, 400]}}
zones: {hand: {visible: owner}, field: {}, grave: {}}
card_types:
  card: {stats: [], active_in: field}
card_state: {tired: {start: false, reset: turn}}
player_state: {health: life}
events: [played(card), died(card), spark(card)]
abilities:
  use: {active_in: field}
verbs:
  kill(card): move(card, grave); trigger(died, card)
  revive(card): move(card, field); kill(card)
  swarm(n): |
    for each in range(n):
        create("Ant", me.field)
turn:
  - {step: opening, offer: play, must: true}
  - {step: main, offer: use}
actions:
  play:
    choose: {card: me.hand}
    do: move(card, field); trigger(played, card)
endings:
  defeat: {lose: me.health <= 0}
  time: {when: turn > 6, score: me.health}
limits: {steps: 2000, tokens: 256}
cards:
  Blank: {}
  Castor: {effect: 'on played: create("Pollux", me.grave), kill(self); on died: revive(first(me.grave))'}
  Pollux: {effect: "on died: revive(first(me.grave))"}
  Engine:
    effect: |
      on played: trigger(spark, self)
      on spark:
          foe.health -= 1
          if foe.health > 0:
              trigger(spark, self)
  Needle: {effect: "use: foe.health -= 1"}
  Idler: {effect: "use: me.health += 0"}
  Bomb: {effect: "on played: players.health = 0"}
  Nest: {effect: "on played: swarm(100)"}
  Ant: {effect: "use once: foe.health -= 1"}
formats:
  single: {pick: {hand: it.name != "Ant"}}
default_decks: [blank]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endings")
    (folder / "rules.yaml").write_text(RULES)
    return folder


def play(game, decks, bots):
    state = game.start(decks=decks)
    while not state.over:
        state.apply(bots[state.player](state))
    return state.result()


def eager(state):
    return state.option_count - 1


def test_two_cards_that_revive_each_other_cap_their_game_and_no_other(folder):
    pairs = [("castor", "blank"), ("blank", "blank")]
    games = simulate(folder, 8, bots="random", matchups=pairs, progress=False).games
    looping = (games.first_deck == "castor") | (games.second_deck == "castor")
    assert looping.sum() == 4
    assert set(games.outcome[looping]) == {"capped"} and set(games.winner[looping]) == {-1}
    assert all("Castor" in ending and "Pollux" in ending for ending in games.ending[looping])
    assert set(games.outcome[~looping]) == {"draw"}


@pytest.mark.parametrize(("deck", "decisions"), [("engine", 0), ("needle", 200)])
def test_a_combo_of_200_steps_wins(folder, deck, decisions):
    result = play(Game(folder, [deck, "blank"]), (0, 1), [eager, eager])
    assert (result.outcome, result.winner, result.turns, result.decisions) == ("win", 0, 1, decisions)


@pytest.mark.parametrize("bot", ["random", "learned", "search:20"])
def test_no_bot_hangs_on_a_free_action_that_does_nothing(folder, bot):
    summary = simulate(folder, 10, bots=bot, decks=["idler"], progress=False).summary()
    assert summary["endings"] == {"time": 10}


def test_a_player_who_never_stops_is_capped(folder):
    assert play(Game(folder, ["idler"]), (0, 0), [eager, eager]).outcome == "capped"


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("rule", ["draw", "active_wins", "active_loses"])
def test_both_players_dying_at_once_gives_the_declared_result(folder, rule, seat):
    game = Game(overlay(load(folder), {"both_lose": rule}), ["bomb", "blank"])
    result = play(game, (seat, 1 - seat), [eager, eager])
    assert result.winner == {"draw": None, "active_wins": seat, "active_loses": 1 - seat}[rule]
    assert (result.outcome, result.ending) == ("draw" if rule == "draw" else "win", "defeat")


def test_search_keeps_its_budget_among_100_tokens(folder):
    game = Game(folder, ["nest"])
    state = game.start()
    assert len(state.view().players[0].zones["field"]) == 101
    assert state.option_count == 101
    # Barely trained, since a bot that is sure of its move doesn't search at all.
    budget, spent = 32, []
    agent = make_bot(game, f"search:{budget}", effort=0.01).agent()

    def searching(state):
        index = agents.decide_once(agent.address, address_of(state.cells), len(spent))
        spent.append(agent.task.spent)
        return index

    assert play(game, (0, 0), [searching, searching]).outcome in ("win", "draw")
    assert 0 < max(spent) < budget + search.tree.MOST_CANDIDATES  # the last round of candidates is finished


def test_a_game_is_the_same_under_any_hash_seed():
    script = """if True:
        import json, random, sys
        from tcgkit.engine import Game
        game = Game(sys.argv[1])
        state, picks = game.start(5, decks=(0, 1), log=True), random.Random(5)
        while not state.over:
            state.apply(picks.randrange(state.option_count))
        print(json.dumps([[each.text for each in state.events], game.program.source, list(game.tables)]))
    """
    runs = [
        subprocess.run(
            [sys.executable, "-c", script, str(STARTER)],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in ("1", "2")
    ]
    first, second = (json.loads(run.stdout) for run in runs)
    assert len(first[0]) > 50 and first == second
