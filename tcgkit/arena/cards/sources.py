"""How players come by cards in a game, found by watching a few games. The ruleset declares none of it."""

import random
from collections import Counter, defaultdict

from attrs import Factory, define, frozen

from tcgkit.bots import Bot, agents
from tcgkit.bots.native.machine import address_of
from tcgkit.compiler import values
from tcgkit.engine import Game
from tcgkit.engine.layout import FIRST_KIND, PASS, Logged, Status
from tcgkit.engine.memory import LogEntry
from tcgkit.engine.positions import Position

Stall = tuple[int, str]
"""Where cards are on offer: a prompt's number, and the zone that they lie in, or "" if they are unmade."""

_MOST_GAMES, _MOST_STOPS, _MOST_STOPS_A_GAME = 40, 12_000, 3_000
_WHIM = 0.25  # the share of choices that are random, so that what the bot shuns is seen too
_USUALLY = 0.5


@frozen
class Sources:
    """The ways to get a card other than to bring it. Cards are given by their kinds' numbers."""

    stalls: dict[Stall, bool]
    """The choices that *take* a card, as a pick or a buy does, and whether each offers one card at a time."""
    stall_names: dict[int, str]
    """What to call the place where each card is most often on offer."""
    piles: dict[str, dict[int, int]]
    """The copies in each hidden, shuffled, shared zone that deals cards straight to players."""
    lots: dict[str, dict[int, int]]
    """The same for each question of chance that gives a player a new card."""

    @property
    def packs(self) -> set[str]:
        """The zones that cards are taken from. What a player holds there isn't theirs yet."""
        return {zone for _, zone in self.stalls if zone}


@define
class _Record:
    """What became of the cards at one stall."""

    choices: int = 0
    gained: int = 0  # chosen cards whose next move was to the chooser
    lost: int = 0  # others whose next move was away from the chooser
    kept: int = 0
    widest: int = 0
    offered: Counter[int] = Factory(Counter)


def sources_of(game: Game, bot: Bot) -> Sources:
    survey, stops = _Survey(game, bot), 0
    for deal in range(_MOST_GAMES):
        if stops < _MOST_STOPS:
            stops += survey.watch(deal)
    return survey.sources()


class _Survey:
    def __init__(self, game: Game, bot: Bot) -> None:
        self.game, self.agent, self.chance = game, bot.agent(), random.Random(0)
        self.records = defaultdict[Stall, _Record](_Record)
        self.shuffled = set[str]()
        self.dealings = set[tuple[str, str]]()  # from a pile, to a player's zone
        self.lots = defaultdict[int, set[tuple[int, ...]]](set)  # by question, what it drew from
        self.givings = set[tuple[int, str]]()  # a question, and the player's zone where its card was made
        self.offered: dict[int, tuple[Stall, int, bool]] = {}  # by card: where, to whom, and if it was chosen
        self.unmade: dict[tuple[int, int], Stall] = {}  # by chooser, who is 0 for chance, and kind

    def watch(self, deal: int) -> int:
        """Play a game, stopping at chance too, and say at how many stops."""
        game, position = self.game, Position(self.game)
        memory = position.memory
        memory.logging = True
        memory.go_stepwise()
        self.offered, self.unmade = {}, {}
        memory.bring([(deal + seat) % len(game.loadouts) for seat in range(game.player_count)])
        position.call("start", 0, deal)
        for stop in range(_MOST_STOPS_A_GAME):
            for entry in memory.take_log() if memory.log_size else ():
                self._follow(position, entry)
            if memory.status != Status.PLAYING:
                return stop
            choice = self.chance.randrange(memory.option_count)
            if memory.decider and memory.option_count > 1:
                if self.chance.random() > _WHIM:
                    choice = agents.decide_once(self.agent.address, address_of(position.cells), stop)
                self._note_choice(position, choice)
            elif not memory.decider:
                self._note_chance(position, choice)
            else:  # The last card of a pack, or of a hand, tells nothing by where it goes.
                self.offered.pop(memory.offer(0).value, None)
            position.call("resume", choice)
        return _MOST_STOPS_A_GAME

    def sources(self) -> Sources:
        ruleset, catalog = self.game.ruleset, self.game.catalog
        stalls = {stall: record for stall, record in self.records.items() if self._takes(stall, record)}
        packs, places = {zone for _, zone in stalls}, defaultdict[int, Counter[str]](Counter)
        for (prompt, zone), record in stalls.items():
            for kind, count in record.offered.items():
                places[kind][zone or catalog.prompts[prompt].name] += count
        kinds = {name: kind for kind, name in enumerate(catalog.kinds, FIRST_KIND)}
        piles = defaultdict[str, Counter[int]](Counter)
        for pile in sorted({pile for pile, zone in self.dealings if zone not in packs} & self.shuffled):
            for entry in ruleset.zones[pile].start:
                piles[pile][kinds[entry.card]] += entry.count
        # Odds that change from one game to the next may change with how the game is going.
        lots = {
            catalog.prompts[question].name: Counter(next(iter(self.lots[question])))
            for question, zone in sorted(self.givings)
            if zone not in packs and len(self.lots[question]) == 1
        }
        return Sources(
            {stall: record.widest == 1 for stall, record in sorted(stalls.items())},
            {kind: counts.most_common(1)[0][0] for kind, counts in places.items()},
            {name: dict(copies) for name, copies in piles.items() if len(copies) > 1},
            {name: dict(copies) for name, copies in lots.items() if len(copies) > 1},
        )

    def _takes(self, stall: Stall, record: _Record) -> bool:
        """The chosen card comes to the chooser. From a zone of their own, the others must leave them."""
        if not record.choices or record.gained < _USUALLY * record.choices:
            return False
        is_own = stall[1] and not self.game.ruleset.zones[stall[1]].shared
        return not is_own or record.lost >= max(_USUALLY * record.choices, record.kept)

    def _note_choice(self, position: Position, choice: int) -> None:
        memory, layout, catalog = position.memory, self.game.layout, self.game.catalog
        chooser, holders, found = memory.decider, layout.zone_holder, defaultdict[Stall, set[int]](set)
        chosen = memory.offer(choice)
        for index in range(memory.option_count):
            prompt, value, _ = memory.offer(index)
            sort = catalog.prompts[prompt].type if prompt != PASS else ""
            if sort == values.KIND and value:
                stall, kind, holder = (prompt, ""), value, 0
            elif sort in values.THINGS and value >= layout.first_card:
                holder = holders[memory.zone(value)]
                # To choose another's card, or anyone's on a shared board, is to aim at it.
                if holder != chooser and (holder or holders[memory.origin(value)]):
                    continue
                stall, kind = (prompt, catalog.zone_name(memory.zone(value))), memory.kind(value)
                if index == choice or value != chosen.value:
                    self.offered[value] = stall, chooser, index == choice
            else:
                continue
            if index == choice and not holder:  # A market too may keep its card, and hand out a new one.
                self.unmade[chooser, kind] = stall
            found[stall].add(kind)
            self.records[stall].choices += index == choice
        for stall, kinds in found.items():
            self.records[stall].widest = max(self.records[stall].widest, len(kinds))
            self.records[stall].offered.update(kinds)

    def _note_chance(self, position: Position, choice: int) -> None:
        memory = position.memory
        if self.game.catalog.prompts[memory.question].type == values.KIND:
            kinds = tuple(memory.offer(index).value for index in range(memory.option_count))
            self.lots[memory.question].add(kinds)
            self.unmade[0, kinds[choice]] = memory.question, ""

    def _follow(self, position: Position, entry: LogEntry) -> None:
        catalog, holders = self.game.catalog, self.game.layout.zone_holder
        if entry.type == Logged.SHUFFLE:
            self.shuffled.add(catalog.zone_name(entry.a))
        if entry.type != Logged.MOVE or entry.a == entry.b:
            return
        source, receiver = entry.a, holders[entry.b]
        if not source:
            self._follow_making(entry.kind, receiver, catalog.zone_name(entry.b))
        elif receiver and is_pile(self.game, source) and entry.subject not in self.offered:
            origin = position.memory.origin(entry.subject)
            if is_pile(self.game, origin):
                self.dealings.add((catalog.zone_name(origin), catalog.zone_name(entry.b)))
        if entry.subject in self.offered:
            stall, chooser, is_chosen = self.offered.pop(entry.subject)
            record = self.records[stall]
            record.gained += is_chosen and receiver == chooser
            record.kept += not is_chosen and receiver == chooser
            record.lost += not is_chosen and receiver != chooser

    def _follow_making(self, kind: int, receiver: int, zone: str) -> None:
        if not receiver:
            return
        if stall := self.unmade.pop((receiver, kind), None):
            self.records[stall].gained += 1
        elif lot := self.unmade.pop((0, kind), None):
            self.givings.add((lot[0], zone))


def is_pile(game: Game, zone: int) -> bool:
    """Whether a zone, by its number, is shared and seen by nobody."""
    return bool(zone) and not game.layout.zone_holder[zone] and not game.layout.zone_viewers[zone]
