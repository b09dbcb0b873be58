"""What must hold for every bundled ruleset, variant, option of a ruling and number of players."""

import random
from array import array
from collections import Counter

import pytest

from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.jit import Reference
from tcgkit.ruleset import bundled, default_loadouts, load, variants
from tests.rulesets import counts

GAMES = 3


def cases():
    for name in bundled():
        yield pytest.param((name, {}), id=name)
        for variant in variants(name):
            yield pytest.param((f"{name}/{variant}", {}), id=f"{name}/{variant}")
        for key, ruling in load(name).rulings.items():
            for option in ruling.options[1:]:
                yield pytest.param((name, {key: option}), id=f"{name}:{key}={option}")
    for label in counts.OTHER_COUNTS:
        yield pytest.param((label, {}), id=label)


@pytest.fixture(scope="module", params=list(cases()))
def game(request):
    label, settings = request.param
    ruleset = counts.ruleset(label).tweak(settings)
    packs = [name for name, format in ruleset.formats.items() if format.packs]
    return Game(ruleset, [*default_loadouts(ruleset), *packs])


def deal(game, number):
    wanted = (-1 - number, *range(number, number + game.player_count - 1))
    places = [each % len(game.loadouts) for each in wanted]
    return game.start(7, number, tuple(places)), (7, number, *places)


def deal_loadouts(game, number):
    return [game.loadouts[each] for each in deal(game, number)[1][2:]]


def positions(game, number, every=1):
    state, chance = deal(game, number)[0], random.Random(number)
    while not state.over:
        if chance.randrange(every) == 0:
            yield state
        state.apply(chance.randrange(state.option_count))
    assert state.result().outcome in ("win", "draw", "loss")


def census(state):
    """Each card that is in a zone, with its kind and its owner."""
    at, found = state.game.program.at, {}
    for zone in range(at("SEATS"), at("ZONE_COUNT")):
        cards = list(state.memory.cards_in(zone))
        assert len(cards) == state.cells[at("SIZE") + zone]
        for card in cards:
            assert card not in found and state.cells[at("ZONE") + card] == zone
            found[card] = (
                state.cells[at("KIND") + card],
                state.game.layout.zone_holder[state.memory.origin(card)],
            )
    return found


def removed(state):
    count = 0
    for card in (state.cells[cells.FREE_CARD], state.cells[cells.GONE]):
        while card:
            card, count = state.cells[state.game.program.at("ABOVE") + card], count + 1
    return count


def test_cards_are_conserved(game):
    for number in range(GAMES):
        dealt = None
        for state in positions(game, number):
            now = census(state)
            assert len(now) + removed(state) == state.cells[cells.CARDS_MADE]
            if not game.catalog.makes_cards:
                dealt = dealt or now
                assert now == dealt


def test_every_option_applies_and_a_copy_never_aliases(game):
    for number in range(GAMES):
        for state in positions(game, number, every=3):
            before = array("i", state.cells)
            assert state.option_count >= 2
            for index in range(state.option_count):
                copy = state.copy()
                copy.apply(index)
                assert not copy.over or copy.result().outcome != "error"
            assert state.cells == before


def test_a_resample_keeps_the_view_the_options_and_the_cards(game):
    for state in positions(game, 0, every=8):
        other = state.resample(state.cells[cells.DECISIONS])
        assert other.view() == state.view()
        assert other.options() == state.options()
        if all(len(draw.cards) == 1 for each in deal_loadouts(game, 0) for draw in each.draws):
            assert Counter(census(other).values()) == Counter(census(state).values())
        chance = random.Random(1)
        while not other.over:
            other.apply(chance.randrange(other.option_count))
        assert other.result().outcome != "error"


def test_cpython_reaches_the_same_state_at_every_decision(game):
    frames = game.program.at("FRAMES")
    for number in range(2):
        (native, start), chance = deal(game, number), random.Random(number)
        mine = game.new_cells(recalling=True)
        mine[cells.BROUGHT : cells.STATUS] = native.cells[cells.BROUGHT : cells.STATUS]

        def answer(native=native, mine=mine, chance=chance):
            assert mine[cells.STATUS : frames] == native.cells[cells.STATUS : frames]
            index = chance.randrange(native.option_count)
            native.apply(index)
            return index

        Reference(game.program.source, mine, game.tables, game.new_records(), answer).call(
            "start", *start[:2]
        )
        assert native.over
        assert mine[cells.STATUS : frames] == native.cells[cells.STATUS : frames]
