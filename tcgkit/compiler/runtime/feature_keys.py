"""The keys that features are made of: hashes of names and values, as one player sees them.

Features go into their column from `at` on, and functions give the new `at`. A card's identity is read only
where the viewer knows it, and players are told apart as the viewer, teammates and the rest, so that what
is learned of one opponent holds for all. With more than two seats, some features add where a player sits.
"""

from tcgkit.compiler.runtime.cells import LARGEST
from tcgkit.compiler.runtime.feature_cells import (
    AMOUNT_SHIFT,
    AS_KIND,
    AS_NUMBER,
    AS_SLOT,
    AS_THING,
    AS_ZONE,
    BANDED,
    LATER_SLOTS,
    OF_PARTNER,
    WHOLE,
)
from tcgkit.compiler.runtime.grids import slot_column, slot_row, slot_zone
from tcgkit.compiler.runtime.holders import face, seat_of, seats_from
from tcgkit.compiler.runtime.layout import (
    BANDS,
    FEATURES,
    FIRST_CARD,
    HAS_GRIDS,
    KIND_KEYS,
    SEATS,
    SIDES,
    TEAM_OF,
    WIDE_BANDS,
    ZONE,
    ZONE_HOLDER,
    ZONE_IS_HAND,
    ZONE_KEYS,
)
from tcgkit.compiler.runtime.machine import R, S, inline, rare
from tcgkit.compiler.runtime.sight import followers

# The sorts of feature, to keep their keys apart.
OF_MOMENT = 101
OF_TURN = 102
OF_SIZE = 103
OF_KIND = 104
OF_PLACE = 105
OF_TOTAL = 106
OF_PEAK = 107
OF_STACK = 108
OF_SOURCE = 109
OF_PICK = 110
OF_SUBJECT = 111
OF_MARGIN = 112
OF_COLUMN = 113
OF_BEARING = 114
OF_LEAD = 118
OF_AGE = 119
OF_MEANS = 120
OF_COURSE = 121
OF_SEQUEL = 122
OF_HISTORY = 123
OF_OFFER = 124
OF_BODY = 125
OF_LANE = 126
OF_DUEL = 128  # these two are followed by a key for the viewer's own turn
OF_SECRET = 130
OF_SEAT = 131
OF_SUIT = 132


def pair(key: int, value: int) -> int:
    mixed = (key + (value & LARGEST) * 0x2F0B4C47) & LARGEST
    return ((mixed * 0x2C1B3C6D) >> 19) & LARGEST


def emit(at: int, key: int, value: int) -> int:
    return emit_times(at, key, value, 1)


def emit_times(at: int, key: int, value: int, times: int) -> int:
    R[FEATURES + at] = (pair(key, value) & (LATER_SLOTS - 1)) + (times * WHOLE << AMOUNT_SHIFT)
    return at + 1


def mark(at: int, key: int, value: int) -> int:
    """A feature in the later slots. `emit` is for those whose meaning bots in format 1 depend on."""
    R[FEATURES + at] = (pair(key, value) & (LATER_SLOTS - 1)) + LATER_SLOTS + (WHOLE << AMOUNT_SHIFT)
    return at + 1


def measure(at: int, key: int, value: int, amount: int) -> int:
    """A feature in the later slots that counts in proportion to its amount, of which WHOLE is one.

    The amount must fit in the cell's top bits, as any band of up to a quarter of WHOLE does.
    """
    R[FEATURES + at] = (pair(key, value) & (LATER_SLOTS - 1)) + LATER_SLOTS + amount * (1 << AMOUNT_SHIFT)
    return at + (amount != 0)


@inline
def band(number: int) -> int:
    """Exact up to 8, then four bands to each doubling."""
    return BANDS[number + BANDED] if -BANDED < number < BANDED else far_band(number, 0)


@inline
def wide_band(number: int) -> int:
    """Exact up to 2, then one band to each doubling."""
    return WIDE_BANDS[number + BANDED] if -BANDED < number < BANDED else far_band(number, 1)


@rare
def far_band(number: int, is_wide: int) -> int:
    size = abs(number)
    halvings = 0
    while size >= BANDED:
        size >>= 8
        halvings += 8
    found = 2 * halvings + WIDE_BANDS[size + BANDED] if is_wide else 4 * halvings + BANDS[size + BANDED]
    return found if number >= 0 else -found


def bounded(number: int) -> int:
    """Small enough for a zone's worth to be added up in a cell."""
    return number if -BANDED < number < BANDED else far_bounded(number)


@rare
def far_bounded(number: int) -> int:
    return max(-LARGEST >> 12, min(number, LARGEST >> 12))


def side_key(player: int, viewer: int) -> int:
    return 1 if player == viewer else OF_PARTNER if SIDES < SEATS and TEAM_OF[viewer] & player else 0


def seat_key(key: int, player: int, viewer: int) -> int:
    return pair(key + OF_SEAT, seats_from(viewer, player))


def zone_key(zone: int, viewer: int) -> int:
    """The key of its name, plus the `side_key` of its holder."""
    return ZONE_KEYS[zone * SEATS + seat_of(viewer)]


def slot_key(slot: int, viewer: int) -> int:
    return pair(zone_key(slot_zone(slot), viewer), slot_row(slot) * 16 + slot_column(slot))


def offset_key(start: int, end: int) -> int:
    return (slot_row(end) - slot_row(start)) * 32 + slot_column(end) - slot_column(start)


def kind_key(kind: int) -> int:
    return R[KIND_KEYS + kind]


def card_key(card: int) -> int:
    return kind_key(face(card))


def is_seen(thing: int, viewer: int) -> int:
    return thing >= FIRST_CARD and followers(thing) & viewer


def is_close(zone: int, viewer: int) -> int:
    """Of another's hand, no more is told than which cards are in it."""
    return ZONE_HOLDER[zone] == viewer or not ZONE_IS_HAND[zone]


def thing_key(thing: int, viewer: int) -> int:
    if thing < FIRST_CARD:
        if SEATS > 2 and thing:
            return seat_key(0, thing, viewer)
        return thing and 1 + (thing == viewer)
    return zone_key(S[ZONE + thing], viewer) + (card_key(thing) if followers(thing) & viewer else 0)


def value_key(sort: int, value: int, viewer: int) -> int:
    if sort == AS_THING:
        return thing_key(value, viewer)
    if sort == AS_KIND:
        return kind_key(value)
    if sort == AS_ZONE:
        return zone_key(value, viewer)
    if HAS_GRIDS and sort == AS_SLOT:
        return slot_key(value, viewer)
    return band(value) if sort == AS_NUMBER else value
