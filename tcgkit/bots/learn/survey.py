"""A few random games before training, to see which zones matter and how large payoffs and games get."""

import functools
import random
from collections import Counter

from attrs import frozen

from tcgkit.bots.native.machine import address_of
from tcgkit.bots.policies import Sight, feature_records
from tcgkit.compiler import values
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.runtime.feature_cells import EACH_CARD, EACH_KIND, TOP_CARD
from tcgkit.engine import Game, State

DECISIONS = 4000
GAMES = 250
LONGEST_GAME = 150
OFTEN = 0.02  # the share of decisions that must offer a zone's cards for them to matter
RECURRING = 0.35  # the share of decisions in a new position, under which positions recur
CROWDED = 10  # the mean size from which an open zone is too costly to list


@frozen
class Survey:
    sight: Sight
    stake: int  # the largest payoff
    positions: int  # that were different
    decisions: float  # that a player has in a game
    secrecy: float  # the share of them that are simultaneous


@functools.lru_cache(8)
def survey(game: Game) -> Survey:
    chance, offered, sizes = random.Random(0), Counter[str](), Counter[str]()
    records, start = feature_records(game, Sight({}, exact=True))
    positions = set()
    decisions = secrets = stake = deal = 0
    while decisions < DECISIONS and deal < GAMES:
        decks = deal % len(game.loadouts), deal // 2 % len(game.loadouts)
        state = game.start(0, deal, decks)
        deal, decisions = deal + 1, decisions + 1
        for _ in range(LONGEST_GAME):
            if state.over:
                break
            for number in _zones_on_offer(state):
                offered[game.catalog.zone_name(number)] += 1
                sizes[game.catalog.zone_name(number)] += state.cells[game.layout.size + number]
            secrets += state.cells[cells.PLANNING]
            memory = address_of(state.cells), address_of(game.tables), address_of(records)
            end = game.exports["describe"](*memory, state.memory.decider, start, 0, 0)
            positions.add(records[end - 1])  # the feature for this position alone
            if not state.over:
                state.apply(int(chance.random() * state.option_count))
            decisions += 1
        if (result := state.result()) and result.payoffs:
            stake = max(stake, *map(abs, result.payoffs))
    active = {name for each in game.ruleset.card_types.values() for name in each.active_in}
    detail = {}
    for name, zone in game.ruleset.zones.items():
        matters = offered[name] > OFTEN * decisions and sizes[name] < CROWDED * offered[name]
        if zone.grid or (matters and name in active and zone.visible == "all"):
            detail[name] = EACH_CARD
        else:
            detail[name] = EACH_KIND if matters or name in active or zone.visible == "owner" else TOP_CARD
    each, exact = max(1.0, (decisions - deal) / deal / 2), len(positions) < RECURRING * (decisions - deal)
    return Survey(Sight(detail, exact), stake, len(positions), each, secrets / max(1, decisions - deal))


def _zones_on_offer(state: State) -> set[int]:
    options = state.cells[cells.OPTIONS : cells.OPTIONS + state.option_count * cells.OPTION_WIDTH]
    prompts, zones = state.game.catalog.prompts, state.game.layout.zone
    picks = zip(
        *(options[x :: cells.OPTION_WIDTH] for x in (cells.OPTION_PROMPT, cells.OPTION_VALUE)), strict=True
    )
    cards = (x for prompt, x in picks if prompts[prompt].type in values.THINGS and x >= cells.FIRST_CARD)
    return {state.cells[zones + card] for card in cards} - {0}
