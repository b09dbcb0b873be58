"""Plays games in native code in which some takes are left to chance, and notes who got which card, and how.

A take that is left to chance has its *luck*: 1 for the card that it got, less each offered card's
odds. Whatever led up to the take, that is 0 on average. So luck can go with winning only through the card.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy import sparse

from tcgkit.arena.cards.sources import Sources, is_pile
from tcgkit.bots import Bot
from tcgkit.bots.agents import decide, reseed
from tcgkit.bots.native.compiling import inner, native
from tcgkit.bots.native.machine import address_of, call, doubles, floats, fraction, ints, longs, mix
from tcgkit.bots.native.records import new_record, reader
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.stats.slopes import Ints, Sparse
from tcgkit.stats.sums import Floats

# A plane has a row for each seat of each game, and a count for each kind. Kind 0 is for taking nothing.
BROUGHT, DEALT, TAKEN = range(3)
PLANES = 3
# A tally has a count for each kind, over all the games of a batch.
ON_OFFER, WANTED, BY_CHANCE, HAD, PLAYED = range(5)
TALLIES = 5

_AMONG_CARDS, _OR_LEAVE_IT = 1, 2  # a stall's sort: with one card at a time, chance may also leave it
_FROM_PILE, _BY_LOT = 1, 2  # how a kind is dealt
_HAD, _PLAYED = 1, 2
_LUCK_ROOM = 1 << 21  # cards on offer in a batch. Once it is full, no more takes are left to chance.


class LoopFields:
    stream: int  # first, so that the record's address is also its stream's
    seed: int
    seats: int
    kinds: int
    zones: int
    agents: int
    # The game: its memory and exports, and the offsets of its columns.
    state: int
    tables: int
    records: int
    start: int
    resume: int
    kind: int
    former_kind: int
    zone: int
    origin: int
    played: int
    log: int
    # What the sources say.
    stalls: int  # by prompt and zone, a stall's sort. Zone 0 is for unmade cards.
    owners: int  # by zone, the seat + 1 whose own cards it holds
    piles: int  # by zone
    dealings: int  # by kind
    focus: int  # by kind
    focusing: int
    taking: int  # whether there is any stall
    # The batch.
    loadouts: int
    shares: int  # for each row, the share of its takes that is left to chance
    scores: int
    planes: int
    plane: int  # the bytes from one plane to the next
    tallies: int
    # Its takes that were left to chance, as the rows of a sparse matrix.
    takes: int  # how many
    takers: int  # by take, its seat's row
    luck_starts: int
    luck_kinds: int
    luck: int
    # The game in hand.
    row: int
    games: int  # how many came before it
    getters: (
        int  # by card, the seat + 1 that took it or was dealt it, or -1 once it has left its pile for none
    )
    marks: int  # by seat and kind
    options: int  # by kind, its option + 1 in the take in hand
    offered: int  # the kinds of that take


_loop_at = reader(LoopFields)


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
        own, self._address = new_record(LoopFields)
        self._own, own.taking = own, bool(sources.stalls)
        seats, kinds, zones = (
            game.player_count,
            cells.FIRST_KIND + len(catalog.kinds),
            len(layout.zone_holder),
        )
        self._agents, self._shape = [bot.agent() for _ in range(seats)], (seats, kinds)
        self._kept: list[Any] = [game]
        self._luck: list[Any] = [
            np.zeros(_LUCK_ROOM, sort) for sort in (np.float32, np.int32, np.int32, np.int64)
        ]
        own.luck, own.luck_kinds, own.luck_starts, own.takers = map(address_of, self._luck)
        own.seed, own.seats, own.kinds, own.zones, own.focusing = seed, seats, kinds, zones, bool(focus)
        own.agents = self._hold(np.array([each.address for each in self._agents], np.int64))
        own.state, own.tables = self._hold(game.new_cells(recalling=bot.recalls)), address_of(game.tables)
        records = game.new_records()
        records[cells.LOGGING] = bool(sources.piles or sources.lots)
        own.records = self._hold(records)
        own.start, own.resume = game.native.address("start"), game.native.address("resume")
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
        own.plane, own.takes = planes.strides[0], 0
        errors = _play(self._address, first_deal, games)
        for agent in self._agents:
            agent.check()
        amounts, columns, starts, takers = self._luck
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
        table[prompt, first : first + width] = _OR_LEAVE_IT if is_alone else _AMONG_CARDS
    return table


def _owners(game: Game, sources: Sources) -> NDArray[np.int32]:
    holders, packs = game.layout.zone_holder, sources.packs
    owned = (holder and game.catalog.zone_name(zone) not in packs for zone, holder in enumerate(holders))
    return np.array([x.bit_length() * is_owned for x, is_owned in zip(holders, owned, strict=True)], np.int32)


@native
def _play(address: int, first_deal: int, games: int) -> int:
    """Gives how many of the games ended in error."""
    own, errors = _loop_at(address), 0
    now, records = ints(own.state), ints(own.records)
    for game in range(games):
        deal, own.row = first_deal + game, game * own.seats
        own.stream = mix(mix(own.seed + 1) ^ deal)
        for seat in range(own.seats):
            now[cells.BROUGHT + seat] = ints(own.loadouts)[own.row + seat]
            reseed(longs(own.agents)[seat], own.seed, deal, seat)
        call(own.start, own.state, own.tables, own.records, own.seed, deal, 0, 0)
        _note_brought(address)
        taken = lay_in = 0
        while now[cells.STATUS] == cells.PLAYING:
            _note_dealt(address)
            seat = cells.SEAT_OF[now[cells.DECIDER]]
            option = decide(longs(own.agents)[seat], own.state)
            if own.taking and option >= 0:  # A Python bot that failed gives no option.
                option = _take(address, seat, option)
                if _sort_of(address, option) and not _unmade_sort(address, option):
                    taken = _value(address, option)
                    lay_in, ints(own.getters)[taken] = now[own.zone + taken], seat + 1
            call(own.resume, own.state, own.tables, own.records, option, 0, 0, 0)
            if taken and now[own.zone + taken] != lay_in:  # To take a card is not yet to play it.
                records[own.played + taken], taken = 0, 0
        _note_dealt(address)
        _note_end(address)
        errors += now[cells.STATUS] == cells.FAILED
    return errors


@inner
def _add(address: int, plane: int, seat: int, kind: int) -> None:
    own = _loop_at(address)
    floats(own.planes + plane * own.plane)[(own.row + seat) * own.kinds + kind] += 1


@inner
def _count(address: int, tally: int, kind: int) -> None:
    own = _loop_at(address)
    longs(own.tallies)[tally * own.kinds + kind] += 1


@inner
def _dealt_as(address: int, card: int) -> int:
    own = _loop_at(address)
    return int(ints(own.state)[own.former_kind + card] or ints(own.state)[own.kind + card])


@inner
def _note_brought(address: int) -> None:
    own = _loop_at(address)
    now = ints(own.state)
    for card in range(now[cells.CARDS_FROM], now[cells.CARDS_FROM] + now[cells.CARDS_MADE]):
        owner = ints(own.owners)[now[own.origin + card]]
        if owner:
            _add(address, BROUGHT, owner - 1, _dealt_as(address, card))


@inner
def _note_dealt(address: int) -> None:
    """Read the log for cards that went to a player straight from their pile, or were made for one by lot."""
    own = _loop_at(address)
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
                _add(address, DEALT, owner - 1, kind)
    records[cells.LOG_SIZE] = 0


@inner
def _prompt(address: int, option: int) -> int:
    return int(
        ints(_loop_at(address).state)[cells.OPTIONS + option * cells.OPTION_WIDTH + cells.OPTION_PROMPT]
    )


@inner
def _value(address: int, option: int) -> int:
    return int(
        ints(_loop_at(address).state)[cells.OPTIONS + option * cells.OPTION_WIDTH + cells.OPTION_VALUE]
    )


@inner
def _unmade_sort(address: int, option: int) -> int:
    """The sort of an option's stall if it is one of unmade cards, where a value is a kind, or else 0."""
    own = _loop_at(address)
    return int(ints(own.stalls)[_prompt(address, option) * own.zones])


@inner
def _sort_of(address: int, option: int) -> int:
    """The sort of an option's stall, or 0 if it takes no card."""
    own, value = _loop_at(address), _value(address, option)
    now = ints(own.state)
    if _unmade_sort(address, option):
        return _unmade_sort(address, option) if value else 0
    if not now[cells.CARDS_FROM] <= value < now[cells.CARDS_FROM] + now[cells.CARDS_MADE]:
        return 0
    return int(ints(own.stalls)[_prompt(address, option) * own.zones + now[own.zone + value]])


@inner
def _kind_of(address: int, option: int) -> int:
    own, value = _loop_at(address), _value(address, option)
    return value if _unmade_sort(address, option) else int(ints(own.state)[own.kind + value])


@inner
def _take(address: int, seat: int, wanted: int) -> int:
    """The option to go on with, once the bot has said which it wants."""
    own = _loop_at(address)
    prompt, sort = _prompt(address, wanted), _sort_of(address, wanted)
    if not sort and prompt != cells.PASS:
        return wanted
    options, offered, count, may_leave = ints(own.options), ints(own.offered), 0, False
    for option in range(ints(own.state)[cells.OPTION_COUNT]):
        found = _sort_of(address, option)
        if found and (not sort or _prompt(address, option) == prompt):
            kind = _kind_of(address, option)
            may_leave |= found == _OR_LEAVE_IT
            if not options[kind]:
                _count(address, ON_OFFER, kind)
                offered[count] = kind
                count += 1
            if not options[kind] or option == wanted:
                options[kind] = option + 1
    kind = _kind_of(address, wanted) if sort else 0
    _count(address, WANTED, kind)
    if may_leave and _prompt(address, 0) == cells.PASS:
        options[0], offered[count] = 1, 0
        count += 1
    if count > 1 and options[kind] and fraction(address) < doubles(own.shares)[own.row + seat]:
        kind = _by_chance(address, seat, count, kind)
        wanted = options[kind] - 1
    if kind:
        _add(address, TAKEN, seat, kind)
    for place in range(count):
        options[offered[place]] = 0
    return wanted


@inner
def _by_chance(address: int, seat: int, count: int, wanted: int) -> int:
    """One of the kinds on offer, all alike, but that those in focus share at least half the odds."""
    own, focused = _loop_at(address), 0
    offered, focus = ints(own.offered), ints(own.focus)
    for place in range(count):
        focused += focus[offered[place]]
    start = ints(own.luck_starts)[own.takes]
    if (own.focusing and not focused) or start + count > _LUCK_ROOM:
        return wanted
    weight = max(1.0, (count - focused) / max(focused, 1))
    whole, lot, drawn = count + focused * (weight - 1.0), fraction(address), -1
    for place in range(count):
        kind = offered[place]
        odds = (weight if focus[kind] else 1.0) / whole
        lot -= odds
        if drawn < 0 and (lot < 0.0 or place == count - 1):
            drawn = kind
        ints(own.luck_kinds)[start + place], floats(own.luck)[start + place] = kind, (kind == drawn) - odds
    longs(own.takers)[own.takes] = own.row + seat
    own.takes += 1
    ints(own.luck_starts)[own.takes] = start + count
    _count(address, BY_CHANCE, drawn)
    return drawn


@inner
def _note_end(address: int) -> None:
    own = _loop_at(address)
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
                _count(address, HAD, kind)
            if after & ~before & _PLAYED:
                _count(address, PLAYED, kind)
    own.games += 1
