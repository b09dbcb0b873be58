"""Slots of grid zones, and range patterns over them."""

from tcgkit.compiler.runtime.cells import LARGEST, NOTHING, SLOT_BITS, SLOT_MASK, SLOT_TAKEN
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.layout import (
    GRID_SHAPES,
    PATTERN_COLUMN,
    PATTERN_ROW,
    PATTERN_START,
    SLOT,
    ZONE_GRID,
    ZONE_STRIDE,
)
from tcgkit.compiler.runtime.machine import S, T, inline

OUT_OF_REACH = 99  # the distance to `none`: more than between any two slots


def slot_zone(slot: int) -> int:
    return slot >> (2 * SLOT_BITS)


def slot_row(slot: int) -> int:
    return (slot >> SLOT_BITS) & SLOT_MASK


def slot_column(slot: int) -> int:
    return slot & SLOT_MASK


def rows(zone: int) -> int:
    return T[GRID_SHAPES + 2 * zone]


def columns(zone: int) -> int:
    return T[GRID_SHAPES + 2 * zone + 1]


def pack_slot(zone: int, row: int, column: int) -> int:
    return (((zone << SLOT_BITS) | row) << SLOT_BITS) | column


def slot_at(zone: int, row: int, column: int) -> int:
    """Rows and columns count from 1. Off the grid there is no slot."""
    if 1 <= row <= rows(zone) and 1 <= column <= columns(zone):
        return pack_slot(zone, row, column)
    return 0


def grid_cell(zone: int, row: int, column: int) -> int:
    return ZONE_GRID[zone] + (row - 1) * ZONE_STRIDE[zone] + column - 1


def slot_cell(slot: int) -> int:
    return grid_cell(slot_zone(slot), slot_row(slot), slot_column(slot))


def card_in(slot: int) -> int:
    return S[slot_cell(slot)] if slot else NOTHING


def free_slot(zone: int) -> int:
    for row in range(1, rows(zone) + 1):
        for column in range(1, columns(zone) + 1):
            if not S[grid_cell(zone, row, column)]:
                return pack_slot(zone, row, column)
    return 0


def occupy(card: int, slot: int) -> None:
    if not slot or card_in(slot):
        fail(SLOT_TAKEN)
    S[slot_cell(slot)] = card
    S[SLOT + card] = slot


@inline
def vacate(card: int) -> None:
    if S[SLOT + card]:
        S[slot_cell(S[SLOT + card])] = NOTHING
        S[SLOT + card] = 0


def shift(slot: int, down: int, right: int) -> int:
    """The slot so many rows and columns away. The edge stops the move."""
    if not slot:
        return 0
    zone = slot_zone(slot)
    row = max(1, min(slot_row(slot) + down, rows(zone)))
    return pack_slot(zone, row, max(1, min(slot_column(slot) + right, columns(zone))))


def distance(start: int, end: int) -> int:
    if not start or not end:
        return OUT_OF_REACH
    return abs(slot_row(start) - slot_row(end)) + abs(slot_column(start) - slot_column(end))


def pattern_size(pattern: int) -> int:
    return PATTERN_START[pattern + 1] - PATTERN_START[pattern]


def pattern_gap(pattern: int, centre: int, slot: int) -> int:
    """How many steps a slot is from the nearest cell of the pattern laid on `centre`."""
    down = slot_row(slot) - slot_row(centre)
    right = slot_column(slot) - slot_column(centre)
    gap = LARGEST + 1
    for cell in range(PATTERN_START[pattern], PATTERN_START[pattern + 1] if centre and slot else 0):
        gap = min(gap, abs(down - PATTERN_ROW[cell]) + abs(right - PATTERN_COLUMN[cell]))
    return gap


def covers(pattern: int, centre: int, slot: int, reach: int) -> int:
    return pattern_gap(pattern, centre, slot) <= min(reach, LARGEST)
