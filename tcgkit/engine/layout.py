"""Where a compiled game keeps things in its arrays, and what the numbers in them stand for.

With `memory`, this is all that code above the native parts knows of the kernel's layout.
"""

from enum import IntEnum
from typing import Self

from attrs import fields, frozen

from tcgkit.compiler import Program
from tcgkit.compiler.runtime import cells, modifier_cells

# Players and cards are numbered together. A player's number is also their bit in a mask of players.
NOTHING = cells.NOTHING
FIRST = cells.FIRST
SPECTATOR = -1  # as a viewer, someone who sees everything
FIRST_KIND = cells.FIRST_KIND
PASS = cells.PASS  # the prompt of the option that declines
LARGEST = cells.LARGEST
FOREVER = cells.FOREVER

# The capacities that are the same in every game, by the names that messages use.
CAPACITIES = {
    "largest": cells.LARGEST,
    "work": cells.WORK_LIMIT,
    "nesting": cells.NESTING_LIMIT,
    "depth": cells.DEPTH_LIMIT,
    "sums": cells.SUM_ROOM,
    "members": cells.MOST_COUNTED,
    "cost_choices": cells.PLAN_ROOM,
}


class Status(IntEnum):
    PLAYING = cells.PLAYING
    FINISHED = cells.FINISHED
    CAPPED = cells.CAPPED
    FAILED = cells.FAILED


class Cap(IntEnum):
    """The ending of a capped game."""

    TOO_MANY_TURNS = cells.TOO_MANY_TURNS
    TOO_MANY_STEPS = cells.TOO_MANY_STEPS
    TOO_MUCH_WORK = cells.TOO_MUCH_WORK
    TOO_DEEP = cells.TOO_DEEP


class Failure(IntEnum):
    """The ending of a failed game, unless it is one of the JIT's faults."""

    BAD_NUMBER = cells.BAD_NUMBER
    ZERO_DIVISOR = cells.ZERO_DIVISOR
    NO_ROOM_FOR_OPTIONS = cells.NO_ROOM_FOR_OPTIONS
    NO_ROOM_FOR_CARDS = cells.NO_ROOM_FOR_CARDS
    NO_ROOM_ON_STACK = cells.NO_ROOM_ON_STACK
    NO_ROOM_FOR_BOOSTS = cells.NO_ROOM_FOR_BOOSTS
    NO_ROOM_FOR_LISTS = cells.NO_ROOM_FOR_LISTS
    NO_ROOM_FOR_ABILITIES = cells.NO_ROOM_FOR_ABILITIES
    SLOT_TAKEN = cells.SLOT_TAKEN
    BAD_CHOICE = cells.BAD_CHOICE
    NO_SUCH_WORLD = cells.NO_SUCH_WORLD
    SECRET_HELD = cells.SECRET_HELD
    TEAM_DISAGREES = cells.TEAM_DISAGREES
    NO_ROOM_FOR_SUMS = cells.NO_ROOM_FOR_SUMS
    TOO_MANY_MEMBERS = cells.TOO_MANY_MEMBERS
    COST_SPOILED = cells.COST_SPOILED
    TOO_MANY_COST_CHOICES = cells.TOO_MANY_COST_CHOICES


class Logged(IntEnum):
    """What an entry of the log tells of."""

    TURN = cells.LOG_TURN
    STEP = cells.LOG_STEP
    MOVE = cells.LOG_MOVE
    SHUFFLE = cells.LOG_SHUFFLE
    SET = cells.LOG_SET
    BOOST = cells.LOG_MODIFIER + modifier_cells.ADDING
    SET_STAT = cells.LOG_MODIFIER + modifier_cells.SETTING
    MULTIPLY = cells.LOG_MODIFIER + modifier_cells.MULTIPLYING
    SWAP = cells.LOG_MODIFIER + modifier_cells.SWAPPING
    SILENCE = cells.LOG_MODIFIER + modifier_cells.SILENCING
    COPY = cells.LOG_MODIFIER + modifier_cells.COPYING
    TRANSFORM = cells.LOG_TRANSFORM
    RESOLVE = cells.LOG_RESOLVE
    SAY = cells.LOG_SAY
    REVEAL = cells.LOG_REVEAL
    NEGATE = cells.LOG_NEGATE
    TARGET = cells.LOG_TARGET
    ASKED = cells.LOG_ASKED
    PICK = cells.LOG_PICK
    OUT = cells.LOG_OUT
    SKIP = cells.LOG_SKIP
    EXTRA_TURN = cells.LOG_EXTRA_TURN
    REVERSE = cells.LOG_REVERSE


@frozen
class Layout:
    """The offsets and sizes that depend on the ruleset. Each is the kernel's constant of the same name."""

    seats: int
    everyone: int  # the mask of all the players
    first_card: int  # lower numbers are players
    state_size: int
    option_room: int
    things: int  # a bound on the numbers of players and cards
    # Columns of the state, to which a card's number is added.
    kind: int
    face: int
    zone: int
    slot: int
    origin: int
    above: int
    known: int
    loose: int
    stirred: int
    floating: int
    # Columns of the state, to which a zone's number is added.
    bottom: int
    exposed: int
    size: int
    # Columns of the state, to which a player's number is added.
    skips: int
    extra_turns: int
    # Other places in the state, the records and the tables.
    handed_to: int
    round_at: int
    recalling: int
    books: int
    stack: int
    frames: int
    log: int
    counters: int
    grid_shapes: int
    # Sizes and places within a player's book.
    book_width: int
    book_masks: int
    book_clues: int
    mask_width: int
    clue_width: int
    seen_at: tuple[int, ...]  # by a secret quantity's number, who knows each holder's value
    has_copies: int
    has_turn_order: int  # whether the rules can skip, add, hand on or reverse turns
    has_owed_turns: int  # whether they can skip or add one
    has_reversals: int
    # By a zone's number.
    zone_holder: tuple[int, ...]
    zone_viewers: tuple[int, ...]

    @classmethod
    def of(cls, program: Program) -> Self:
        return cls(*(program.constants[each.name.upper()] for each in fields(cls)))  # type: ignore[arg-type]

    @property
    def players(self) -> tuple[int, ...]:
        """Their numbers, by seat."""
        return tuple(map(player_of, range(self.seats)))


def player_of(seat: int) -> int:
    return 1 << seat


def seat_of(player: int) -> int:
    return cells.SEAT_OF[player]


def seats_in(players: int) -> tuple[int, ...]:
    """The seats of a mask of players."""
    return tuple(seat for seat in range(cells.MOST_SEATS) if players >> seat & 1)


def slot_number(zone: int, row: int, column: int) -> int:
    return (zone << cells.SLOT_BITS | row) << cells.SLOT_BITS | column


def slot_parts(slot: int) -> tuple[int, int, int]:
    """A slot's zone, row and column."""
    return slot >> 2 * cells.SLOT_BITS, slot >> cells.SLOT_BITS & cells.SLOT_MASK, slot & cells.SLOT_MASK
