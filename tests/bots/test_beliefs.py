"""Reading an opponent, whose gesture pays only if it matches the card in their hand."""

import numpy as np
import pytest
from attrs import evolve

from tcgkit.bots import Bot, make_bot, network
from tcgkit.engine import Game

# Waving and bowing change nothing that stays in sight. Each pays the first player with one of the two cards.
TELL = """
format: 1
enums: {sign: [sun, moon]}
stats: {sign: sign}
card_types: {card: {stats: [sign]}}
cards: {Sun: {sign: sun}, Moon: {sign: moon}}
zones:
  deck: {shared: true, visible: nobody, start: [1 Sun, 1 Moon]}
  hand: {visible: owner}
player_state: {gesture: {start: 0, min: 0, max: 2, visible: owner}, gain: 0}
game_state: {done: false}
setup: [{step: deal, do: "shuffle(deck); move(top(deck), first_player.hand)"}]
actions:
  wave: {do: me.gesture = 1}
  bow: {do: me.gesture = 2}
turn:
  - {step: gesture, offer: [wave, bow], must: true, at_most: 1}
  - step: guess
    do: |
      guess = choose(sign, by=foe)
      card = top(me.hand)
      move(card, deck)
      me.gain = 3 * (me.gesture == (1 if card.sign == sun else 2))
      foe.gain = guess == card.sign
      game.done = True
endings: {over: {when: game.done, score: me.gain}}
payoff: me.gain - foe.gain
"""


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tell")
    (folder / "rules.yaml").write_text(TELL)
    return make_bot(Game(folder), "learned", effort=30, progress=False)


def right_guesses(bot, signaller):
    right = []
    for deal in range(100):
        state = bot.game.start(0, deal)
        card = state.view().players[0].zones["hand"][0].name
        state.apply(signaller.choose(state, deal))
        right.append(state.option(bot.choose(state, deal)).value == card.lower())
    return np.mean(right)


def test_a_bot_remembers_an_action_that_left_no_trace(learned):
    assert right_guesses(learned, learned) > 0.9


def test_search_weighs_hidden_cards_by_how_the_opponent_played(learned):
    """With the plane for choosing wiped, only the search's worlds can tell it what to guess."""

    def searcher(*wiped):
        weights = learned.policy.weights.copy()
        weights[list(wiped)] = 0
        return Bot(learned.game, evolve(learned.policy, weights=weights), iterations=64)

    assert right_guesses(searcher(network.CHOOSING), learned) > 0.85
    assert right_guesses(searcher(network.CHOOSING, network.GUESSING), learned) < 0.7
