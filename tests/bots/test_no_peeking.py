"""Changing what a player can't see changes nothing that they are shown, and nothing that a bot does."""

import functools
import random
import zlib
from collections import Counter, defaultdict

import pytest

from tcgkit.bots import make_bot
from tcgkit.bots.native.machine import address_of
from tcgkit.bots.policies import Sight, feature_records
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.ruleset import bundled
from tests.rulesets.counts import OTHER_COUNTS, ruleset

GAMES = 12
SAMPLES = 3  # of each step, question and seat

pytestmark = pytest.mark.parametrize("name", [*bundled(), *OTHER_COUNTS])


@functools.cache
def positions(name):
    """A game, and a few decisions from random play for every step, question and seat that comes up."""
    game, found, chance = Game(ruleset(name)), defaultdict(list), random.Random(1)
    for deal in range(GAMES):
        decks = (deal // (seat + 1) % len(game.loadouts) for seat in range(game.player_count))
        state = game.start(11, deal, tuple(decks))
        while not state.over and state.turn < 25:
            same = found[state.cells[cells.STEP], state.cells[cells.QUESTION], state.player]
            if len(same) < SAMPLES and (not same or chance.random() < 0.2):
                same.append(state.copy())
            state.apply(chance.randrange(state.option_count))
    return game, [state for same in found.values() for state in same]


def layout(state):
    """The kind of the card in each place, and whether the decider knows that it is there."""
    at, viewer = state.game.program.at, state.cells[cells.DECIDER]
    return {
        (zone, height): (state.cells[at("KIND") + card], bool(state.memory.followers(card) & viewer))
        for zone in range(at("SEATS"), at("ZONE_COUNT"))
        for height, card in enumerate(state.memory.cards_in(zone))
    }


def known_by_zone(state):
    """The cards that the decider knows to be somewhere in each zone."""
    now = state.memory
    zones = range(state.game.player_count, state.game.program.at("ZONE_COUNT"))
    cards = ((zone, card) for zone in zones for card in now.cards_in(zone))
    return Counter((zone, now.kind(card)) for zone, card in cards if now.known(card) & now.decider)


def with_other_luck(state):
    other = state.copy()
    other.cells[cells.SEED] ^= 0x5A5A5
    return other


def tells_apart(choose, states):
    """How many states have a twin, alike to the decider, in which `choose` answers differently."""
    return sum(
        any(
            choose(twin, seed) != choose(state, seed)
            for twin in (state.resample(seed), with_other_luck(state))
        )
        for seed, state in enumerate(states)
    )


def test_every_seat_is_covered(name):
    game, states = positions(name)
    assert {state.player for state in states} == set(range(game.player_count))


def test_the_view_and_the_options_show_nothing_hidden(name):
    assert not tells_apart(lambda state, _: (state.view(), state.options()), positions(name)[1])


@pytest.mark.parametrize("spec", ["random", "learned", "search:12"])
def test_a_bot_chooses_alike_in_worlds_that_look_alike(name, spec):
    game, states = positions(name)
    assert not tells_apart(make_bot(game, spec, effort=0.05).choose, states)


def test_the_win_probability_depends_on_the_view_alone(name):
    game, states = positions(name)
    bot = make_bot(game, "learned", effort=0.05)
    assert len({bot.win_probability(state, state.player) for state in states}) > 1
    assert not tells_apart(lambda state, _: bot.win_probability(state, state.player), states)


def test_the_features_of_every_option_depend_on_the_view_alone(name):
    """Stricter than a choice, which a small leak would seldom change."""
    game, states = positions(name)

    def features(state, seed):
        sight = Sight(dict.fromkeys(game.catalog.zones, seed % 3), exact=True)
        records, found = feature_records(game, sight)
        memory = (address_of(each) for each in (state.cells, game.tables, records))
        end = game.builds.describing.function("describe")(*memory, state.cells[cells.DECIDER], 0, 1, 1)
        assert end
        return found[:end].tolist()

    assert not tells_apart(features, states)


def test_a_python_bot_is_shown_nothing_hidden(name):
    game, states = positions(name)
    bot = make_bot(game, lambda view, options: zlib.crc32(repr((view, options)).encode()) % len(options))
    assert not tells_apart(bot.choose, states[::3])


def test_a_bot_that_peeks_is_caught(name):
    def peek(state, _seed):
        return zlib.crc32(repr(layout(state)).encode()) % state.option_count

    def foresee(state, _seed):
        return zlib.crc32(repr(state.cells[cells.SEED]).encode()) % state.option_count

    assert tells_apart(peek, positions(name)[1])
    assert tells_apart(foresee, positions(name)[1])


def test_resamples_differ_conserve_cards_and_keep_what_is_known_in_place(name):
    varied = 0
    for state in positions(name)[1]:
        twins = [state.resample(seed) for seed in range(4)]
        true, worlds = layout(state), [layout(twin) for twin in twins]
        for twin, world in zip(twins, worlds, strict=True):
            assert Counter(kind for kind, _ in world.values()) == Counter(kind for kind, _ in true.values())
            assert known_by_zone(twin) == known_by_zone(state)
            assert {place: x for place, x in world.items() if x[1]} == {p: x for p, x in true.items() if x[1]}
        varied += any(world != worlds[0] for world in worlds)
    assert varied


def test_the_opponents_sealed_choice_changes_no_bots_answer(name):
    """Twins made by play rather than by resampling: the first planner picks differently in each."""
    game, states = positions(name)
    pairs = []
    for state in states:
        if state.cells[cells.PLANNING] and state.cells[cells.PLANNED] != state.game.layout.everyone:
            pair = state.copy(), state.copy()
            for twin, last in zip(pair, (False, True), strict=True):
                while twin.player == state.player and twin.cells[cells.PLANNING] and twin.turn == state.turn:
                    twin.apply(twin.option_count - 1 if last else 0)
            if all(still_sealed(state, twin) for twin in pair):
                pairs.append(pair)
    if not game.program.at("HAS_SEALS"):
        pytest.skip("the game has no simultaneous choices")
    assert pairs
    for spec in ("learned", "search:12"):
        bot = make_bot(game, spec, effort=0.05)
        for seed, (one, other) in enumerate(pairs):
            assert (one.view(), one.options()) == (other.view(), other.options())
            assert bot.choose(one, seed) == bot.choose(other, seed)


def still_sealed(state, later):
    """Whether a later planner now decides, in the same round of secret choices."""
    planning = later.cells[cells.PLANNING] and later.cells[cells.PLANNED] > state.cells[cells.PLANNED]
    return planning and later.player != state.player and layout_of_table(later) == layout_of_table(state)


def layout_of_table(state):
    return state.turn, state.cells[cells.STEP], [(place, kind) for place, (kind, _) in layout(state).items()]
