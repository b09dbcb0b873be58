"""Plays games in native code with some takes left to chance, and notes who got which card, and how."""

from collections.abc import Collection
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy import sparse

from tcgkit.arena.cards.ledger import (
    BROUGHT,
    DEALT,
    HAD,
    PLANES,
    PLAYED,
    TALLIES,
    LedgerFields,
    ledger_at,
    note_card,
    tally_card,
)
from tcgkit.arena.cards.sources import Sources, is_pile
from tcgkit.arena.cards.takes import AMONG_CARDS, LUCK_ROOM, OR_LEAVE_IT, sort_of, take, unmade_sort, value_of
from tcgkit.bots import Bot
from tcgkit.bots.agents import decide, reseed
from tcgkit.bots.bot import rig_for
from tcgkit.bots.native.compiling import inner, native, pointer_to
from tcgkit.bots.native.machine import address_of, doubles, ints, longs, mix
from tcgkit.bots.native.records import new_record
from tcgkit.bots.rigs import play_game
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.stats.slopes import Ints, Sparse
from tcgkit.stats.sums import Floats

_FROM_PILE, _BY_LOT = 1, 2  # how a kind is dealt
_HAD, _PLAYED = 1, 2


@frozen(eq=False)
class Played:
    """A batch of games. An unfinished game's scores are NaN. `luck` has a row for each of the `takers`."""

    scores: Floats
    planes: list[Sparse]
    tallies: Ints
    luck: Sparse
    takers: Ints
    errors: int


class Loop:
    """The memory that one thread needs. With a `focus`, chance gets only takes that offer such a kind."""

    def __init__(self, game: Game, bot: Bot, sources: Sources, seed: int, focus: Collection[int]) -> None:
        at, layout, catalog = game.program.at, game.layout, game.catalog
        own, self._address = new_record(LedgerFields)
        self._own, own.taking = own, bool(sources.stalls)
        seats, kinds, zones = (
            game.player_count,
            cells.FIRST_KIND + len(catalog.kinds),
            len(layout.zone_holder),
        )
        self._agents, self._shape = [bot.agent() for _ in range(seats)], (seats, kinds)
        self._kept: list[Any] = [game]
        # Most of this is never written, and so takes no memory as long as it isn't zeroed.
        self._luck: list[Any] = [np.empty(LUCK_ROOM, x) for x in (np.float32, np.int32, np.int32, np.int64)]
        own.luck, own.luck_kinds, own.luck_starts, own.takers = map(address_of, self._luck)
        own.seed, own.seats, own.kinds, own.zones, own.focusing = seed, seats, kinds, zones, bool(focus)
        own.agents = self._hold(np.array([each.address for each in self._agents], np.int64))
        self._rig = rig = rig_for(game, [bot], logging=bool(sources.piles or sources.lots))
        own.rig, own.state, own.records = rig.address, address_of(rig.state), address_of(rig.records)
        own.answer = pointer_to(_answer)
        own.kind, own.zone, own.origin, own.log = layout.kind, layout.zone, layout.origin, layout.log
        own.played, own.former_kind = at("PLAYED"), at("FORMER_KIND" if at("HAS_TRANSFORMS") else "KIND")
        own.stalls, own.owners = self._hold(_stalls(game, sources)), self._hold(_owners(game, sources))
        own.piles = self._hold(np.array([is_pile(game, zone) for zone in range(zones)], np.int32))
        dealings, focused = np.zeros(kinds, np.int32), np.zeros(kinds, np.int32)
        for way, found in ((_BY_LOT, sources.lots), (_FROM_PILE, sources.piles)):
            dealings[[kind for copies in found.values() for kind in copies]] = way
        focused[list(focus)] = 1
        own.dealings, own.focus = self._hold(dealings), self._hold(focused)
        own.getters, own.marks, own.options, own.offered = (
            self._hold(np.zeros(size, np.int32)) for size in (layout.things, seats * kinds, kinds, kinds)
        )

    def play(self, first_deal: int, seated: Ints, shares: Floats) -> Played:
        """A game for each row of `seated` loadouts, on a deal of its own. `shares` is also by seat."""
        own, (seats, kinds), games = self._own, self._shape, len(seated)
        loadouts, shares = np.ascontiguousarray(seated, np.int32), np.ascontiguousarray(shares, float)
        planes, tallies = (
            np.zeros((PLANES, games * seats, kinds), np.float32),
            np.zeros((TALLIES, kinds), np.int64),
        )
        scores = np.full((games, seats), np.nan)
        own.loadouts, own.shares, own.scores = address_of(loadouts), address_of(shares), address_of(scores)
        own.planes, own.tallies = address_of(planes), address_of(tallies)
        amounts, columns, starts, takers = self._luck
        own.plane, own.takes, starts[0] = planes.strides[0], 0, 0
        errors = _play(self._address, first_deal, games)
        for agent in self._agents:
            agent.check()
        count, size = own.takes, starts[own.takes]
        luck = sparse.csr_array(
            (amounts[:size], columns[:size], starts[: count + 1]), (count, kinds), copy=True
        )
        return Played(scores, [*map(sparse.csr_array, planes)], tallies, luck, takers[:count].copy(), errors)

    def _hold(self, memory: Any) -> int:
        self._kept.append(memory)
        return address_of(memory)


def _stalls(game: Game, sources: Sources) -> NDArray[np.int32]:
    catalog = game.catalog
    table = np.zeros((len(catalog.prompts), len(game.layout.zone_holder)), np.int32)
    for (prompt, zone), is_alone in sources.stalls.items():
        first = catalog.zone_number(zone) if zone else 0
        width = game.player_count if zone else 1
        table[prompt, first : first + width] = OR_LEAVE_IT if is_alone else AMONG_CARDS
    return table


def _owners(game: Game, sources: Sources) -> NDArray[np.int32]:
    holders, packs = game.layout.zone_holder, sources.packs
    owned = (holder and game.catalog.zone_name(zone) not in packs for zone, holder in enumerate(holders))
    return np.array([x.bit_length() * is_owned for x, is_owned in zip(holders, owned, strict=True)], np.int32)


@native
def _play(address: int, first_deal: int, games: int) -> int:
    """Gives how many of the games ended in error."""
    own, errors = ledger_at(address), 0
    now = ints(own.state)
    for game in range(games):
        deal, own.row = first_deal + game, game * own.seats
        own.stream = mix(mix(own.seed + 1) ^ deal)
        for seat in range(own.seats):
            now[cells.BROUGHT + seat] = ints(own.loadouts)[own.row + seat]
            reseed(longs(own.agents)[seat], own.seed, deal, seat)
        own.begun = own.taken = 0
        play_game(own.rig, own.seed, deal, own.answer, address)
        _catch_up(address)
        _note_end(address)
        errors += now[cells.STATUS] == cells.FAILED
    return errors


def _answer(address: int, state: int, _unused: int) -> int:
    own, now = ledger_at(address), ints(state)
    _catch_up(address)
    seat = cells.SEAT_OF[now[cells.DECIDER]]
    option = decide(longs(own.agents)[seat], state)
    if own.taking and option >= 0:  # A Python bot that failed gives no option.
        option = take(address, seat, option)
        if sort_of(address, option) and not unmade_sort(address, option):
            own.taken = value_of(address, option)
            own.lay_in, ints(own.getters)[own.taken] = now[own.zone + own.taken], seat + 1
    return option


@inner
def _catch_up(address: int) -> None:
    """Note what has happened since the last decision, or in the set-up."""
    own = ledger_at(address)
    if not own.begun:
        own.begun = 1
        _note_brought(address)
    # To take a card is not yet to play it.
    if own.taken and ints(own.state)[own.zone + own.taken] != own.lay_in:
        ints(own.records)[own.played + own.taken], own.taken = 0, 0
    _note_dealt(address)


@inner
def _dealt_as(address: int, card: int) -> int:
    own = ledger_at(address)
    return int(ints(own.state)[own.former_kind + card] or ints(own.state)[own.kind + card])


@inner
def _note_brought(address: int) -> None:
    own = ledger_at(address)
    now = ints(own.state)
    for card in range(now[cells.CARDS_FROM], now[cells.CARDS_FROM] + now[cells.CARDS_MADE]):
        owner = ints(own.owners)[now[own.origin + card]]
        if owner:
            note_card(address, BROUGHT, owner - 1, _dealt_as(address, card))


@inner
def _note_dealt(address: int) -> None:
    """Read the log for cards that went to a player straight from their pile, or were made for one by lot."""
    own = ledger_at(address)
    records, getters, piles = ints(own.records), ints(own.getters), ints(own.piles)
    for index in range(min(records[cells.LOG_SIZE], cells.LOG_ROOM)):
        entry = own.log + index * cells.ENTRY_WIDTH
        if records[entry + cells.ENTRY_TYPE] != cells.LOG_MOVE:
            continue
        kind, card = records[entry + cells.ENTRY_KIND], records[entry + cells.ENTRY_VALUES]
        source, zone = records[entry + cells.ENTRY_VALUES + 1], records[entry + cells.ENTRY_VALUES + 2]
        if not source or (piles[source] and not piles[zone] and not getters[card]):
            owner = ints(own.owners)[zone]
            getters[card] = owner or -(source != 0)
            if owner and ints(own.dealings)[kind] == (_FROM_PILE if source else _BY_LOT):
                note_card(address, DEALT, owner - 1, kind)
    records[cells.LOG_SIZE] = 0


@inner
def _note_end(address: int) -> None:
    own = ledger_at(address)
    now, getters, marks = ints(own.state), ints(own.getters), ints(own.marks)
    if now[cells.STATUS] == cells.FINISHED:
        for seat in range(own.seats):
            doubles(own.scores)[own.row + seat] = now[cells.SHARES + seat] / cells.WHOLE_SHARE
    for card in range(now[cells.CARDS_FROM], now[cells.CARDS_FROM] + now[cells.CARDS_MADE]):
        owner = getters[card] if getters[card] > 0 else ints(own.owners)[now[own.origin + card]]
        getters[card] = 0
        if owner:
            kind = _dealt_as(address, card)
            mark = (owner - 1) * own.kinds + kind
            # A mark holds its game's number, so that nothing as large as the pool is ever cleared.
            before = marks[mark] & (_HAD | _PLAYED) if marks[mark] >> 2 == own.games else 0
            after = before | _HAD | _PLAYED * ints(own.records)[own.played + card]
            marks[mark] = own.games << 2 | after
            if not before:
                tally_card(address, HAD, kind)
            if after & ~before & _PLAYED:
                tally_card(address, PLAYED, kind)
    own.games += 1
