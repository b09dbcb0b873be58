"""Views and redraws against a brute-force oracle, in random tiny games."""

import os
import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tcgkit.engine import Game
from tcgkit.engine.layout import FIRST_KIND
from tcgkit.ruleset import load
from tcgkit.ruleset.model import Draw, Loadout
from tests.engine import oracle

TINY = Path(__file__).with_name("tiny")
SCRIPTS = int(os.environ.get("TCGKIT_TINY_GAMES", 40))
PLAYS = 12  # of each script
MOST_WORLDS = 40  # among which redraws have to find every one
ORDER = [(zone, seat) for seat in (0, 1) for zone in ("deck", "hand", "traps")] + [("table", 0)]


def random_game(number):
    """Most moves are one player's, so that they tangle the same few cards."""
    chance = random.Random(number)
    mover = chance.randrange(2)
    moves = ["draw", "draw"] + [chance.choice(oracle.MOVES) for _ in range(5)]
    script = [(move, mover if chance.random() < 0.8 else 1 - mover) for move in moves]
    names = list(oracle.RANKS)
    mine = None if chance.random() < 0.25 else (chance.choices(names, k=3), chance.choices(names, k=1))
    theirs = (chance.choices(names, k=1), chance.choices(names, k=1))
    return script, (mine, theirs) if mover == 0 else (theirs, mine)


def engine_game(script, decklists):
    numbers = ((oracle.MOVES.index(move) + 1) * (-1 if seat else 1) for move, seat in script)
    rules = load(TINY, {f"move_{turn}": each for turn, each in enumerate(numbers, 1)})
    decks = []
    for seat, decklist in enumerate(decklists):
        draws = (
            Draw(zone, 1, (name,))
            for zone, cards in zip(("deck", "hand"), decklist or (), strict=False)
            for name in cards
        )
        decks.append(Loadout(f"seat {seat}", tuple(draws)) if decklist else "sealed")
    return Game(rules, decks)


def world_of(state):
    game, now = state.game, state.memory
    return tuple(
        tuple(
            game.catalog.kinds[now.kind(card) - FIRST_KIND]
            for card in now.cards_in(game.catalog.zone_number(zone) + seat)
        )
        for zone, seat in ORDER
    )


class Play:
    """One game, followed move by move in the engine and in the oracle."""

    def __init__(self, game, seed, starts, cache):
        self.state, self.chance, self.cache = (
            game.start(seed, decks=(0, 1), log=True),
            random.Random(seed),
            cache,
        )
        self.world, self.done = world_of(self.state), None
        self.observed, self.shown = [(), ()], [(), ()]
        self.possible = [starts, starts]

    def move(self, move, mover):
        """Play to where the seats look at the game."""
        state, pick, self.done = self.state, None, None
        if state.view().step == "move":
            option = self.chance.choice(state.options())
            pick = (option.index, option.value) if move == "show_one" else option.value
            # What the events don't tell the mover: which copy they showed, and the order of a searched pile.
            cards = world_of(state)[3 * mover]
            self.done = {"show_one": pick, "search": cards}.get(move)
            state.apply(option)
        before, self.world = self.world, world_of(state)
        fitting = (each for each in oracle.outcomes(before, move, mover) if each.world == self.world)
        return next(each for each in fitting if pick in (None, each.pick))

    def observe(self, seat, outcome, move, mover):
        key = self.possible[seat], move, mover, seat
        if key not in self.cache:
            self.cache[key] = oracle.possible_after(*key)
        self.observed[seat] += (oracle.observed(outcome, seat),)
        self.possible[seat] = self.cache[key][self.observed[seat][-1]]


def positions(number):
    """Each seat's look at each play of a game, as the turn, the seat and the play."""
    script, decklists = random_game(number)
    # The first turn does nothing but let the players see the deal.
    script = [("shuffle_traps", 0), *script]
    game, starts, cache = engine_game(script, decklists), frozenset(oracle.starts(decklists)), {}
    for seed in range(PLAYS):
        play = Play(game, seed, starts, cache)
        for turn, (move, mover) in enumerate(script):
            outcome = play.move(move, mover)
            for seat in (0, 1):
                assert play.state.player == seat
                play.observe(seat, outcome, move, mover)
                told = tuple(filter(None, (each.told_to(seat) for each in play.state.events)))
                # A seat is told of its own picks only if they weren't forced.
                told = tuple(line for line in told if not line.startswith(f"{('first', 'second')[seat]} > "))
                view, done = play.state.view(), play.done if mover == seat else None
                play.shown[seat] += (((repr(view), view.unseen), told, done),)
                yield turn, seat, play
                play.state.apply(0)


def redraws(state, possible):
    """Redraws go on until they have found every possible world, or it is too unlikely that they will."""
    found = set()
    for seed in range(400 * len(possible) if len(possible) <= MOST_WORLDS else 30):
        found.add(world_of(state.resample(seed)))
        if seed >= 30 and (found >= possible or found - possible):
            break
    return found


def examine(number):
    """How often each claim was put to the test in one game, and how often it failed."""
    tried, failed = Counter(), Counter()
    shown_for, observed_for, possible_for = (defaultdict(set) for _ in range(3))

    def claim(name, holds):
        tried[name] += 1
        failed[name] += not holds

    for turn, seat, play in positions(number):
        observed, shown, possible = play.observed[seat], play.shown[seat], play.possible[seat]
        is_new = (seat, observed) not in shown_for
        for name, alike, key, value in (
            ("the same observations are shown the same", shown_for, observed, shown),
            ("different observations are shown differently", observed_for, shown, observed),
            ("a view tells which worlds are possible", possible_for, (turn, shown[-1][0]), possible),
        ):
            if (seat, key) in alike:
                claim(name, value in alike[seat, key])
            alike[seat, key].add(value)
        if is_new:
            found = redraws(play.state, possible)
            claim("redraws reach no impossible world", found <= possible)
            claim("a redraw keeps the view", play.state.resample(turn).view() == play.state.view())
            if len(possible) <= MOST_WORLDS and found <= possible:
                claim("redraws reach every possible world", found == possible)
    return tried, +failed


@pytest.mark.parametrize("number", range(SCRIPTS))
def test_views_and_redraws_agree_with_the_oracle(number):
    tried, failed = examine(number)
    assert len(tried) == 6
    assert not failed, random_game(number)


def test_the_games_use_every_move():
    assert {move for number in range(SCRIPTS) for move, _ in random_game(number)[0]} == set(oracle.MOVES)
