"""The arrays of one game in progress, read by name. It hides nothing: views decide what a player sees."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from tcgkit.compiler.runtime import cells
from tcgkit.engine.layout import NOTHING, Layout, seat_of


class Offer(NamedTuple):
    """An option: the number of its prompt, its value, and its ability's address in the tables."""

    prompt: int
    value: int
    ability: int


class Link(NamedTuple):
    """An effect on the stack."""

    player: int
    source: int
    ability: int


class LogEntry(NamedTuple):
    """`type` is one of `Logged`, and says what `a`, `b` and `c` are."""

    type: int
    viewers: int
    kind: int
    player: int
    subject: int
    a: int
    b: int
    c: int


@frozen
class _Header:
    """A cell that has the same place in every ruleset's state."""

    offset: int

    def __get__(self, memory: "Memory", owner: type) -> int:
        return memory.cells[self.offset]


class Memory:
    status = _Header(cells.STATUS)
    winners = _Header(cells.WINNERS)
    out = _Header(cells.OUT)
    reversed = _Header(cells.REVERSED)
    ending = _Header(cells.ENDING)
    failed_at = _Header(cells.FAILED_AT)
    turn = _Header(cells.TURN)
    active = _Header(cells.ACTIVE)
    step = _Header(cells.STEP)
    decisions = _Header(cells.DECISIONS)
    decider = _Header(cells.DECIDER)
    question = _Header(cells.QUESTION)
    source = _Header(cells.SOURCE)
    option_count = _Header(cells.OPTION_COUNT)
    stack_size = _Header(cells.STACK_SIZE)
    planning = _Header(cells.PLANNING)
    planned = _Header(cells.PLANNED)  # the mask of those who have begun their secret choices
    last_kind = _Header(cells.LAST_KIND)
    earlier_kind = _Header(cells.EARLIER_KIND)

    def __init__(self, layout: Layout, state: "array[int]", records: "array[int]") -> None:
        self.layout, self.cells, self.records = layout, state, records

    def bring(self, loadouts: Sequence[int]) -> None:
        """Say which of the game's loadouts `start` deals to each seat."""
        self.cells[cells.BROUGHT : cells.BROUGHT + len(loadouts)] = array("i", loadouts)

    def rank(self, seat: int) -> int:
        """From 1, or 0 until it is decided."""
        return self.cells[cells.RANKS + seat]

    def share(self, seat: int) -> float:
        """The part of the win that a seat's side has."""
        return self.cells[cells.SHARES + seat] / cells.WHOLE_SHARE

    def reverse(self) -> None:
        self.cells[cells.REVERSED] ^= 1

    def skips(self, player: int) -> int:
        """How many turns a player has yet to miss."""
        return self.layout.has_owed_turns and self.cells[self.layout.skips + player]

    def extra_turns(self, player: int) -> int:
        return self.layout.has_owed_turns and self.cells[self.layout.extra_turns + player]

    def next_in_line(self) -> int:
        """Where the round goes on, if a turn was handed on or this one is an extra turn out of order."""
        layout = self.layout
        if not layout.has_turn_order:
            return NOTHING
        handed, last = self.cells[layout.handed_to], self.cells[layout.round_at]
        if not handed and last in (NOTHING, self.active):
            return NOTHING
        way, start = -1 if self.reversed else 1, seat_of(handed or last)
        steps = range(not handed, layout.seats + 1)
        line = (layout.players[(start + way * each) % layout.seats] for each in steps)
        return next((player for player in line if not player & self.out), NOTHING)

    def kind(self, card: int) -> int:
        """The kind that a card is to the rules: the one that it is a copy of, or else its own."""
        copied = self.layout.has_copies and self.cells[self.layout.face + card]
        return copied or self.cells[self.layout.kind + card]

    def zone(self, card: int) -> int:
        return self.cells[self.layout.zone + card]

    def slot(self, card: int) -> int:
        return self.cells[self.layout.slot + card]

    def origin(self, card: int) -> int:
        """The zone where a card started."""
        return self.cells[self.layout.origin + card]

    def known(self, card: int) -> int:
        """The mask of the players who know this card, if only as one of those in a hand."""
        return self.cells[self.layout.known + card]

    def followers(self, card: int) -> int:
        """The mask of the players who know that this very card is the one that it is."""
        return self.known(card) & ~self.cells[self.layout.loose + card]

    def seen(self, quantity: int, holder: int) -> int:
        """The mask of the players who know a secret value of a player, or of the game."""
        return self.cells[self.layout.seen_at[quantity] + holder]

    def set_known(self, card: int, viewers: int) -> None:
        self.cells[self.layout.known + card] = viewers
        self.cells[self.layout.exposed + self.zone(card)] |= viewers

    def size(self, zone: int) -> int:
        return self.cells[self.layout.size + zone]

    def cards_in(self, zone: int) -> Iterator[int]:
        """The kernel's numbers for a zone's cards, from the bottom up. They must never reach a player."""
        card = self.cells[self.layout.bottom + zone]
        while card:
            yield card
            card = self.cells[self.layout.above + card]

    def offer(self, index: int) -> Offer:
        start = cells.OPTIONS + index * cells.OPTION_WIDTH
        return Offer(*self.cells[start : start + cells.OPTION_WIDTH])

    def picks(self) -> list[tuple[int, int]]:
        """The prompt and the value of each earlier pick in the compound choice at hand."""
        trail = self.cells[cells.TRAIL : cells.TRAIL + 2 * self.cells[cells.TRAIL_SIZE]]
        return list(zip(trail[::2], trail[1::2], strict=True))

    def latest(self) -> list[tuple[int, int]]:
        """The prompt and the player of the last few actions that were taken in the open, newest first."""
        taken = self.cells[cells.LATEST : cells.LATEST + cells.LATEST_ROOM]
        return [divmod(each, 1 << cells.PLAYER_BITS) for each in taken if each]

    def stack(self) -> Iterator[Link]:
        """Oldest first."""
        for index in range(self.stack_size):
            link = self.layout.stack + index * cells.LINK_WIDTH
            parts = cells.LINK_PLAYER, cells.LINK_SOURCE, cells.LINK_ABILITY
            yield Link(*(self.cells[link + part] for part in parts))

    def position(self) -> "array[int]":
        """All of the state but its paused calls."""
        return self.cells[cells.STATUS : self.layout.frames]

    @property
    def site(self) -> int:
        """The number of the place in the rules that was last at work."""
        return self.records[cells.SITE]

    @property
    def logging(self) -> bool:
        return bool(self.records[cells.LOGGING])

    @logging.setter
    def logging(self, on: bool) -> None:
        self.records[cells.LOGGING] = on

    def stays_in_round(self, resume: Callable[[int], object], index: int) -> bool:
        """Take an option by `resume`, and say whether the same simultaneous choice is still under way."""
        if not self.planning:
            resume(index)
            return False
        # The kernel only asks whether this cell is set, and sets it to 1 for each new simultaneous choice.
        self.cells[cells.PLANNING] = 2
        resume(index)
        stays = self.planning == 2
        self.cells[cells.PLANNING] = min(self.planning, 1)
        return stays

    def go_stepwise(self) -> None:
        """From now on, stop at every choice, chance and step."""
        self.records[cells.STEPWISE] = 1

    @property
    def log_size(self) -> int:
        """How many entries have been logged, counting any that found no room."""
        return self.records[cells.LOG_SIZE]

    def take_log(self) -> list[LogEntry]:
        """The entries that found room. The log is then empty."""
        start, width = self.layout.log, cells.ENTRY_WIDTH
        starts = range(start, start + min(self.log_size, cells.LOG_ROOM) * width, width)
        self.records[cells.LOG_SIZE] = 0
        return [LogEntry(*self.records[entry : entry + width]) for entry in starts]
