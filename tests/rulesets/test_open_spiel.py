"""Three classics against OpenSpiel, move for move. `TCGKIT_PEER_GAMES=1000` plays more than the usual 40.

OpenSpiel is given tcgkit's deal. Both then take the same random moves, and must agree on who moves, on
the legal moves and on the result. A lone move is no decision to tcgkit, so OpenSpiel takes it by itself.
"""

import os
import random

import pytest

from tcgkit.engine import Game, views
from tcgkit.engine.layout import SPECTATOR
from tcgkit.ruleset import load

pyspiel = pytest.importorskip("pyspiel")

GAMES = int(os.environ.get("TCGKIT_PEER_GAMES", 40))
SUITS = ["clubs", "diamonds", "hearts", "spades"]


def number(card, lowest=2):
    """OpenSpiel counts the cards by rank, and then by suit."""
    return 4 * (card.values["rank"] - lowest) + SUITS.index(card.values["suit"])


def one_by_one(hands):
    return [card for cards in zip(*hands, strict=True) for card in cards]


def play_both(state, peer, chances, action_of, seed):
    """The peer's returns. `chances` are the outcomes of all its chance nodes, in order."""
    other, chances, picker = peer.new_initial_state(), iter(chances), random.Random(seed)
    while True:
        while other.is_chance_node() or len(other.legal_actions()) == 1:
            action = next(chances) if other.is_chance_node() else other.legal_actions()[0]
            assert action in other.legal_actions()
            other.apply_action(action)
        assert state.over == other.is_terminal()
        if state.over:
            return other.returns()
        options = state.options()
        assert state.player == other.current_player()
        assert sorted(action_of(each, other) for each in options) == other.legal_actions()
        option = picker.choice(options)
        other.apply_action(action_of(option, other))
        state.apply(option)


def best(scores):
    """The winners. If all are level, that is a draw."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores) > min(scores))


def test_hearts():
    game, peer = Game("hearts"), pyspiel.load_game("hearts")
    for deal in range(GAMES):
        table = views.view(state := game.start(1, deal), SPECTATOR)
        passing = game.ruleset.enums["direction"].index(table.shared.values["passing"])
        cards = one_by_one(side.zones["hand"] + side.zones["played"] for side in table.players)
        returns = play_both(state, peer, [passing, *map(number, cards)], lambda x, _: number(x.card), deal)
        assert (list(state.result().payoffs), state.result().winners) == (returns, best(returns))


def test_euchre():
    game, peer = Game("euchre"), pyspiel.load_game("euchre")
    passing, first_suit, alone, with_partner, dealer = 24, 25, 29, 30, 3

    def action_of(option, other):
        if option.action in ("order_up", "name_trump"):
            return first_suit + (SUITS.index(option.value) if option.value else other.upcard() % 4)
        if option.card:
            return number(option.card, lowest=9)
        return {"decline": passing, "go alone": alone, "pass": with_partner}[option.action]

    for deal in range(GAMES):
        table = views.view(state := game.start(1, deal), SPECTATOR)
        hands = [table.players[seat].zones["hand"] for seat in (dealer, 0, 1, 2)]
        cards = [number(card, lowest=9) for card in (*one_by_one(hands), *table.shared.zones["upcard"])]
        returns = play_both(state, peer, [dealer, *cards], action_of, deal)
        assert (list(state.result().payoffs), state.result().winners) == (returns, best(returns))


@pytest.mark.parametrize("players", range(2, 7))
def test_crazy_eights(players):
    game = Game(load("crazy-eights", {"players": players}))
    peer, dealt = pyspiel.load_game("crazy_eights", {"players": players}), 7 if players == 2 else 5
    draw, stop, first_suit, last_seat_deals = 52, 53, 54, 52 + players - 1

    def action_of(option, _):
        if option.action == "suit":
            return first_suit + SUITS.index(option.value)
        return number(option.card) if option.card else {"draw": draw, "stop": stop}[option.action]

    def penalty(card, as_the_peer_counts=False):
        """It gives a number card its own number for that card plus 2, where its description says the rank."""
        rank = card.values["rank"]
        return 50 if rank == 8 else 10 if rank > 10 else number(card) + 2 if as_the_peer_counts else rank

    for deal in range(GAMES):
        table = views.view(state := game.start(1, deal), SPECTATOR)
        hands, shared = [side.zones["hand"] for side in table.players], table.shared.zones
        drawn = [card for hand in hands for card in hand[dealt:]]  # by those who had no choice so far
        cards = [*one_by_one(hand[:dealt] for hand in hands), *shared["pile"], *drawn, *shared["deck"][::-1]]
        returns = play_both(state, peer, [last_seat_deals, *map(number, cards)], action_of, deal)
        hands = [side.zones["hand"] for side in views.view(state, SPECTATOR).players]
        assert [-sum(penalty(card, True) for card in hand) for hand in hands] == returns
        assert state.result().winners == best([-sum(map(penalty, hand)) for hand in hands])
        assert state.result().ending == ("out" if 0 in returns else "blocked")
