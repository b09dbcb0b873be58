"""A few random games before training, to see which zones matter and how large payoffs and games get."""

import functools
import random
from collections import Counter

from attrs import field, frozen

from tcgkit.bots.native.machine import address_of
from tcgkit.bots.policies import Sight, feature_records
from tcgkit.compiler import values
from tcgkit.compiler.runtime.feature_cells import EACH_CARD, EACH_KIND, TOP_CARD
from tcgkit.engine import Game, State

DECISIONS = 4000
GAMES = 250
LONGEST_GAME = 150
OFTEN = 0.02  # the share of decisions that must offer a zone's cards for them to matter
RECURRING = 0.5  # the share of decisions in a new position, under which positions recur
CROWDED = 10  # the mean size from which an open zone is too costly to list


@frozen
class Survey:
    sight: Sight
    stake: int  # the largest payoff
    sides: int
    positions: int  # that were different
    decisions: float  # that a player has in a game
    secrecy: float  # the share of them that are simultaneous


@frozen
class _SurveyedGame:
    """A game, which equals any other with the same code and numbers."""

    source: str
    tables: bytes
    game: Game = field(eq=False)


def survey(game: Game) -> Survey:
    return _survey(_SurveyedGame(game.program.source, game.tables.tobytes(), game))


@functools.lru_cache(8)
def _survey(subject: _SurveyedGame) -> Survey:
    game = subject.game
    chance, offered, sizes, positions = random.Random(0), Counter[str](), Counter[str](), set[int]()
    records, features = feature_records(game, Sight({}, exact=True))
    describe = game.builds.describing.function("describe")
    decisions = secrets = stake = deal = 0
    while decisions + deal < DECISIONS and deal < GAMES:
        state = game.start(
            0, deal, [(deal >> seat) % len(game.loadouts) for seat in range(game.player_count)]
        )
        deal += 1
        for _ in range(LONGEST_GAME):
            if state.over:
                break
            for number in _zones_on_offer(state):
                offered[game.catalog.zone_name(number)] += 1
                sizes[game.catalog.zone_name(number)] += state.memory.size(number)
            secrets, decisions = secrets + state.memory.planning, decisions + 1
            memory = address_of(state.cells), address_of(game.tables), address_of(records)
            end = describe(*memory, state.memory.decider, 0, 0, 0)
            positions.add(features[end - 1])  # the feature for this position alone
            if not state.over:  # as it is, if reading a stat failed
                state.apply(int(chance.random() * state.option_count))
        if (result := state.result()) and result.payoffs:
            stake = max(stake, *map(abs, result.payoffs))
    sight = Sight(_detail(game, offered, sizes, decisions + deal), len(positions) < RECURRING * decisions)
    each = max(1.0, decisions / deal / game.player_count)
    return Survey(sight, stake, len(game.sides), len(positions), each, secrets / max(1, decisions))


def _detail(game: Game, offered: Counter[str], sizes: Counter[str], decisions: int) -> dict[str, int]:
    active = {name for each in game.ruleset.card_types.values() for name in each.active_in}
    detail = {}
    for name, zone in game.ruleset.zones.items():
        matters = offered[name] > OFTEN * decisions and sizes[name] < CROWDED * offered[name]
        if zone.grid or (matters and name in active and zone.visible == "all"):
            detail[name] = EACH_CARD
        else:
            detail[name] = EACH_KIND if matters or name in active or zone.visible == "owner" else TOP_CARD
    return detail


def _zones_on_offer(state: State) -> set[int]:
    prompts, offers = state.game.catalog.prompts, map(state.memory.offer, range(state.option_count))
    things = (each.value for each in offers if prompts[each.prompt].type in values.THINGS)
    return {state.memory.zone(thing) for thing in things if thing >= state.game.layout.first_card} - {0}
