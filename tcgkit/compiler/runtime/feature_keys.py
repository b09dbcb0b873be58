"""The keys that features are made of: hashes of names and values, as one player sees them.

Keys go into the records from `at` on, and functions give the new `at`. A card's identity is read only where
the viewer knows it, and sides are told apart as mine and theirs.
"""

from tcgkit.compiler.runtime.cells import (
    FIRST_CARD,
    LARGEST,
)
from tcgkit.compiler.runtime.feature_cells import (
    AS_KIND,
    AS_NUMBER,
    AS_SLOT,
    AS_THING,
    AS_ZONE,
    KIND_KEYS,
)
from tcgkit.compiler.runtime.grids import (
    slot_column,
    slot_row,
    slot_zone,
)
from tcgkit.compiler.runtime.layout import (
    HAS_GRIDS,
    KIND,
    KNOWN,
    SCRATCH,
    ZONE,
    ZONE_HOLDER,
    ZONE_KEYS,
)
from tcgkit.compiler.runtime.machine import R, S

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


def pair(key: int, value: int) -> int:
    mixed = (key + (value & LARGEST) * 0x2F0B4C47) & LARGEST
    return ((mixed * 0x2C1B3C6D) >> 19) & LARGEST


def emit(at: int, key: int, value: int) -> int:
    R[at] = pair(key, value)
    return at + 1


def band(number: int) -> int:
    """Exact up to 8, then four bands to each doubling."""
    size = abs(number)
    doublings = 0
    while size >= 8:
        size >>= 1
        doublings += 4
    return size + doublings if number >= 0 else -size - doublings


def wide_band(number: int) -> int:
    """Exact up to 2, then one band to each doubling."""
    size = abs(number)
    doublings = 0
    while size > 2:
        size >>= 1
        doublings += 2
    return size + doublings if number >= 0 else -size - doublings


def bounded(number: int) -> int:
    """Small enough for a zone's worth to be added up in a cell."""
    return max(-LARGEST >> 12, min(number, LARGEST >> 12))


def zone_key(zone: int, viewer: int) -> int:
    return ZONE_KEYS[zone] + (ZONE_HOLDER[zone] == viewer)


def slot_key(slot: int, viewer: int) -> int:
    return pair(zone_key(slot_zone(slot), viewer), slot_row(slot) * 16 + slot_column(slot))


def offset_key(start: int, end: int) -> int:
    return (slot_row(end) - slot_row(start)) * 32 + slot_column(end) - slot_column(start)


def kind_key(kind: int) -> int:
    return R[R[SCRATCH + KIND_KEYS] + kind]


def is_seen(thing: int, viewer: int) -> int:
    return thing >= FIRST_CARD and S[KNOWN + thing] & viewer


def thing_key(thing: int, viewer: int) -> int:
    if thing < FIRST_CARD:
        return thing and 1 + (thing == viewer)
    return zone_key(S[ZONE + thing], viewer) + (kind_key(S[KIND + thing]) if S[KNOWN + thing] & viewer else 0)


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
