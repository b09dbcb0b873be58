"""Shuffling a zone."""

from tcgkit.compiler.runtime.cells import FRESH, LOG_SHUFFLE, NOTHING
from tcgkit.compiler.runtime.chance import roll, scramble, stream_of
from tcgkit.compiler.runtime.floating import show_order
from tcgkit.compiler.runtime.grids import slot_cell
from tcgkit.compiler.runtime.holders import holder
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    EVERYONE,
    FACE_DOWN_STATE,
    HAS_FACE_DOWN,
    HAS_FINDS,
    HAS_GRIDS,
    KEY,
    SHUFFLES,
    SIZE,
    SLOT,
    SORT_KEYS,
    SORT_RANKS,
    SORTED,
    TOP,
    UNDER,
    UNSORTED,
    ZONE_GRID,
    ZONE_UNMOVED,
    ZONE_VIEWERS,
)
from tcgkit.compiler.runtime.machine import R, S, rank_records, rare
from tcgkit.compiler.runtime.recall import recalling
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.sight import lose_face_down, lose_track, would_lose_track


def shuffle(zone: int) -> None:
    """Sort by a random key for each copy, so that changing one card leaves the others' order alone."""
    size = S[SIZE + zone]
    if not size:
        return
    sort_by_key(zone, roll(stream_of(holder(zone))))
    under = NOTHING
    for index in range(size):
        card = R[SORTED + index]
        S[UNDER + card] = under
        S[ABOVE + under] = card
        under = card
    S[BOTTOM + zone] = R[SORTED]
    S[TOP + zone] = under
    S[ABOVE + under] = S[ABOVE + NOTHING] = NOTHING
    S[FRESH] &= ZONE_UNMOVED[zone]
    if HAS_FINDS:
        S[SHUFFLES] += 1
    if would_lose_track(zone):
        lose_track(zone, would_lose_track(zone))
        if recalling():
            show_order(zone)
    if HAS_FACE_DOWN and ZONE_VIEWERS[zone] & ~holder(zone):
        shuffle_face_down(zone)
    note(LOG_SHUFFLE, NOTHING, zone, 0, 0)


@rare
def shuffle_face_down(zone: int) -> None:
    """In a grid they trade slots too. Only their holder may look at them afterwards."""
    count = 0
    for index in range(S[SIZE + zone]):
        card = R[SORTED + index]
        if S[FACE_DOWN_STATE + card]:
            place = count
            while place and R[UNSORTED + place - 1] > S[SLOT + card]:
                R[UNSORTED + place] = R[UNSORTED + place - 1]
                place -= 1
            R[UNSORTED + place] = S[SLOT + card]
            R[SORTED + count] = card
            count += 1
    if HAS_GRIDS and ZONE_GRID[zone]:
        for index in range(count):
            S[SLOT + R[SORTED + index]] = R[UNSORTED + index]
            S[slot_cell(R[UNSORTED + index])] = R[SORTED + index]
    if count > 1:
        lose_face_down(zone, EVERYONE & ~holder(zone))


def sort_by_key(zone: int, salt: int) -> None:
    """List a zone's cards in `SORTED`. Those whose keys are equal keep their order."""
    card = S[BOTTOM + zone]
    count = 0
    while card:
        R[UNSORTED + count] = card
        R[SORT_KEYS + count] = scramble(scramble(S[KEY + card] ^ salt) + salt)
        R[SORTED + count] = NOTHING
        count += 1
        card = S[ABOVE + card]
    rank_records(SORT_RANKS, SORT_KEYS, count)
    for index in range(count):
        place = R[SORT_RANKS + index]
        while R[SORTED + place]:
            place += 1
        R[SORTED + place] = R[UNSORTED + index]
