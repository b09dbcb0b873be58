"""Views and redraws against a brute-force oracle, in random tiny games."""

import os
import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tcgkit.engine import Game
from tcgkit.engine.layout import FIRST_KIND
from tcgkit.ruleset import SEAT_NAMES, load, overlay
from tcgkit.ruleset.model import Draw, Loadout
from tests.engine import oracle

TINY = Path(__file__).with_name("tiny")
SCRIPTS = int(os.environ.get("TCGKIT_TINY_GAMES", 40))
PLAYS = 12  # of each script
MOST_WORLDS = 40  # among which redraws have to find every one
SEATINGS = {"two": oracle.Seating(2), "three": oracle.Seating(3), "teams": oracle.Seating(3, (0, 2))}
GAMES = [("two", n) for n in range(SCRIPTS)] + [
    (("three", "teams")[n % 2], n) for n in range(SCRIPTS * 7 // 10)
]


def random_game(seating, number):
    """Most moves are one player's, so that they tangle the same few cards."""
    chance = random.Random(f"{seating} {number}")
    mover = chance.randrange(seating.count)
    moves = ["draw", "draw"] + [chance.choice(oracle.MOVES) for _ in range(5)]
    moves[chance.randrange(3, 7)] = oracle.MOVES[number % len(oracle.MOVES)]
    movers = [*[mover] * 3, *range(seating.count)]
    script = [(move, chance.choice(movers)) for move in moves]
    names = list(oracle.RANKS)
    mine = None if chance.random() < 0.25 else (chance.choices(names, k=3), chance.choices(names, k=1))
    theirs = [(chance.choices(names, k=1), chance.choices(names, k=1)) for _ in range(seating.count - 1)]
    return script, (*theirs[:mover], mine, *theirs[mover:])


def engine_game(seating, script, decklists):
    numbers = (oracle.MOVES.index(move) + 1 + 100 * seat for move, seat in script)
    rules = load(
        TINY, {f"move_{turn}": each for turn, each in enumerate(numbers, 1)} | {"players": seating.count}
    )
    if seating.team:
        rules = overlay(rules, {"teams": 2, "zones": {"hand": {"visible": "team"}}})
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
    order = [(zone, seat) for seat in range(game.player_count) for zone in ("deck", "hand", "traps")]
    return tuple(
        tuple(
            game.catalog.kinds[now.kind(card) - FIRST_KIND]
            for card in now.cards_in(game.catalog.zone_number(zone, seat))
        )
        for zone, seat in (*order, ("table", 0))
    )


class Play:
    """One game, followed move by move in the engine and in the oracle."""

    def __init__(self, seating, game, seed, starts, cache):
        self.seating, self.chance, self.cache = seating, random.Random(seed), cache
        self.state = game.start(seed, decks=range(seating.count), log=True)
        self.world, self.done = world_of(self.state), None
        self.observed, self.shown = [()] * seating.count, [()] * seating.count
        self.possible = [starts] * seating.count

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
        fitting = (
            each for each in oracle.outcomes(self.seating, before, move, mover) if each.world == self.world
        )
        return next(each for each in fitting if pick in (None, each.pick))

    def observe(self, seat, outcome, move, mover):
        key = self.seating, self.possible[seat], move, mover, seat
        if key not in self.cache:
            self.cache[key] = oracle.possible_after(*key)
        self.observed[seat] += (oracle.observed(self.seating, outcome, seat),)
        self.possible[seat] = self.cache[key][self.observed[seat][-1]]


def positions(seating, number):
    """Each seat's look at each play of a game, as the turn, the seat and the play."""
    script, decklists = random_game(seating, number)
    # The first turn does nothing but let the players see the deal.
    script = [("shuffle_traps", 0), *script]
    game, starts, cache = engine_game(seating, script, decklists), frozenset(oracle.starts(decklists)), {}
    for seed in range(PLAYS):
        play = Play(seating, game, seed, starts, cache)
        for turn, (move, mover) in enumerate(script):
            outcome = play.move(move, mover)
            for seat in range(seating.count):
                assert play.state.player == seat
                play.observe(seat, outcome, move, mover)
                told = tuple(filter(None, (each.told_to(seat) for each in play.state.events)))
                # A seat is told of its own picks only if they weren't forced.
                told = tuple(line for line in told if not line.startswith(f"{SEAT_NAMES[seat]} > "))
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


def examine(seating, number):
    """How often each claim was put to the test in one game, and how often it failed."""
    tried, failed = Counter(), Counter()
    shown_for, observed_for, possible_for = (defaultdict(set) for _ in range(3))

    def claim(name, holds):
        tried[name] += 1
        failed[name] += not holds

    for turn, seat, play in positions(seating, number):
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


@pytest.mark.parametrize(("table", "number"), GAMES)
def test_views_and_redraws_agree_with_the_oracle(table, number):
    tried, failed = examine(SEATINGS[table], number)
    assert len(tried) == 6
    assert not failed, random_game(SEATINGS[table], number)


@pytest.mark.parametrize("count", [2, 3])
def test_the_games_use_every_move(count):
    scripts = (
        random_game(SEATINGS[name], number)[0] for name, number in GAMES if SEATINGS[name].count == count
    )
    assert {move for script in scripts for move, _ in script} == set(oracle.MOVES)
