"""Training, on games small enough that the right play is known."""

import math

import numpy as np
import pytest
from attrs import evolve

from tcgkit import cache
from tcgkit.bots import Bot, make_bot, network, search
from tcgkit.bots.learn import lessons, training
from tcgkit.bots.learn.lessons import Lesson
from tcgkit.engine import Game

# One player calls the suit of a card. In `open` they have seen it, and in `hidden` three of the four are red.
GUESS = """
format: 1
enums: {{colour: [red, black]}}
stats: {{colour: colour}}
card_types: {{card: {{stats: [colour]}}}}
cards: {{Heart: {{colour: red}}, Spade: {{colour: black}}}}
zones:
  deck: {{shared: true, visible: nobody, start: [3 Heart, 1 Spade]}}
  table: {{shared: true, visible: {visible}}}
player_state: {{wrong: false}}
turn:
  - step: guess
    do: |
      shuffle(deck)
      move(top(deck), table)
      guess = choose(colour)
      me.wrong = guess != top(table).colour
      foe.wrong = not me.wrong
endings: {{wrong: {{lose: me.wrong}}}}
"""
ROCK_PAPER_SCISSORS = """
format: 1
card_types: {sign: {stats: [rank]}}
cards: {Rock: {rank: 0}, Paper: {rank: 1}, Scissors: {rank: 2}}
zones:
  hand: {start: [1 Rock, 1 Paper, 1 Scissors]}
  shown: {}
turn:
  - step: throw
    together: |
      sign = choose(me.hand)
      move(sign, me.shown)
endings:
  thrown: {when: len(shown) == 2, score: (top(me.shown).rank - top(foe.shown).rank) % 3 == 1}
"""
STALL = """
format: 1
card_types: {card: {}}
cards: {Token: {}}
zones: {pile: {start: [1 Token]}}
game_state: {agreed: false}
actions:
  agree: {do: game.agreed = True}
turn: [{step: talk, offer: [agree], at_most: 1}]
endings: {peace: {when: game.agreed}}
limits: {turns: 2}
"""


def game_of(text, folder):
    (folder / "rules.yaml").write_text(text)
    return Game(folder)


def picks(bot, state, count=300):
    return (
        np.bincount([bot.choose(state, seed) for seed in range(count)], minlength=state.option_count) / count
    )


@pytest.mark.parametrize("spec", ["learned", "search:16"])
def test_a_bot_uses_what_it_sees(spec, tmp_path):
    game = game_of(GUESS.format(visible="all"), tmp_path)
    bot, right = make_bot(game, spec, effort=10), 0
    for deal in range(100):
        state = game.start(1, deal)
        assert bot.win_probability(state, 0) > 0.85 > 0.15 > bot.win_probability(state, 1)
        state.apply(bot.choose(state, deal))
        right += state.result().winner == 0
    assert right >= 95


@pytest.mark.parametrize("spec", ["learned", "search:64"])
def test_a_bot_plays_the_odds_on_what_it_cannot_see(spec, tmp_path):
    game = game_of(GUESS.format(visible="nobody"), tmp_path)
    bot = make_bot(game, spec)
    states = [game.start(1, deal) for deal in range(100)]
    assert (
        sum(state.option(bot.choose(state, seed)).value == "red" for seed, state in enumerate(states)) >= 90
    )
    assert bot.win_probability(states[0], 0) == pytest.approx(0.75, abs=0.08)


@pytest.mark.parametrize("spec", ["learned", "search:64"])
def test_simultaneous_choices_are_mixed(spec, tmp_path):
    game = game_of(ROCK_PAPER_SCISSORS, tmp_path)
    bot, state = make_bot(game, spec, effort=5), game.start()
    for _seat in range(2):
        odds = picks(bot, state)
        best_reply = 0.5 + 0.5 * max(odds[sign - 1] - odds[sign - 2] for sign in range(3))
        assert best_reply < 0.62
        state.apply(0)


def test_search_corrects_a_policy_that_knows_nothing(tmp_path):
    game = game_of(GUESS.format(visible="all"), tmp_path)
    blank = make_bot(game, "learned").policy
    blank = evolve(blank, weights=np.zeros_like(blank.weights))
    for deal in range(20):
        state = game.start(1, deal)
        state.apply(Bot(game, blank, iterations=32).choose(state, deal))
        assert state.result().winner == 0


def test_training_against_a_rival_finds_its_weakness(tmp_path):
    game = game_of(ROCK_PAPER_SCISSORS, tmp_path)
    rocks = make_bot(game, "random").without("Paper", "Scissors")
    reply = Bot(game, training.train(Lesson(game, effort=0.1), rival=rocks.agent))
    assert picks(reply, game.start())[1] > 0.9


def test_a_cap_is_worse_than_a_draw(tmp_path):
    game = game_of(STALL, tmp_path)
    state = game.start()
    state.apply(0)
    assert picks(make_bot(game, "learned", effort=5), state)[1] > 0.9


def test_only_a_broad_search_tries_an_action_that_the_policy_rules_out(tmp_path):
    game = game_of(STALL, tmp_path)
    state, learned = game.start(), make_bot(game, "learned", effort=5).policy
    state.apply(0)
    linear = np.zeros_like(learned.weights)
    linear[network.CHOOSING, :, 0] = 1000 * learned.weights[network.CHOOSING, :, 0]
    linear[network.CHOOSING, network.HEADS, 0] = 1
    policy = evolve(learned, weights=linear)
    if Bot(game, policy).choose(state):  # Turn it against the right action.
        linear[network.CHOOSING, network.HEADS, 0] = -1
        policy = evolve(learned, weights=linear)
    assert picks(Bot(game, policy), state)[0] == 1
    for iterations, action in ((search.BROAD - 1, 0), (search.BROAD, 1)):
        assert picks(Bot(game, policy, iterations), state, 10)[action] == 1


def test_a_bot_plays_for_the_payoff_where_there_is_one():
    """Folding never wins a hand, but with an unpaired Jack against a last bet it saves chips."""
    game = Game("leduc")
    bot, folds = make_bot(game, "learned"), []
    for deal in range(200):
        state = game.start(0, deal)
        for action in ("call", "call", "call", "bet"):
            state.apply(next(option for option in state.options() if option.action == action))
        view = state.view()
        if view.players[0].zones["hand"][0].name == "Jack" != view.shared.zones["table"][0].name:
            folds.append(state.option(bot.choose(state, deal)).action == "fold")
    assert len(folds) > 20 and np.mean(folds) > 0.7


def test_training_depends_on_the_seed_and_not_on_the_workers():
    game = Game("crazy-eights")
    digests = [training.train(Lesson(game, 3, 0.01), workers).digest for workers in (1, 2, 3, 8)]
    assert len(set(digests)) == 1
    assert training.train(Lesson(game, 4, 0.01)).digest != digests[0]


def test_a_policy_is_cached_by_its_rules_and_survives_damage(tmp_path, monkeypatch):
    game, trainings, train = Game("leduc"), [], training.train
    tweaked = Game(game.ruleset.tweak(ante=2))
    monkeypatch.setenv("TCGKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(training, "train", lambda *a, **k: trainings.append(1) or train(*a, **k))

    def digest(game):
        lessons._recent.clear()
        return make_bot(game, "learned", effort=0.1).digest

    first = digest(game)
    assert (digest(game), len(trainings)) == (first, 1)
    key = lessons.key_of(Lesson(game, effort=0.1))
    cache.store(lessons.CACHE_KIND, key, cache.fetch(lessons.CACHE_KIND, key)[:-9])
    assert (digest(game), len(trainings)) == (first, 2)
    assert digest(tweaked) != first


def test_the_portable_exp_is_close_to_the_real_one():
    for power in (0, -1e-3, -1, -5, -12):
        assert network.exp.py_func(power) == pytest.approx(math.exp(power), rel=1e-3)
