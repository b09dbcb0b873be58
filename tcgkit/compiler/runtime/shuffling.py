"""Shuffling a zone."""

from tcgkit.compiler.runtime.cells import BUCKETS_A_CARD, FRESH, LOG_SHUFFLE, NOTHING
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
    SORT_BUCKETS,
    SORT_KEYS,
    SORTED,
    TOP,
    UNDER,
    UNSORTED,
    ZONE_GRID,
    ZONE_UNMOVED,
    ZONE_VIEWERS,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records, rare
from tcgkit.compiler.runtime.recall import recalling
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.sight import lose_face_down, lose_track, would_lose_track


def shuffle(zone: int) -> None:
    """Sort by a random key for each copy, so that changing one card leaves the others' order alone."""
    size = S[SIZE + zone]
    if not size:
        return
    spread_by_key(zone, roll(stream_of(holder(zone))))
    highest = 0
    for index in range(size):
        card = R[SORTED + index]
        if R[SORT_KEYS + card] >= highest:
            highest = R[SORT_KEYS + card]
        else:
            sink(card, index)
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


def spread_by_key(zone: int, salt: int) -> None:
    """List a zone's cards nearly in order: a counting sort by their keys' high bits."""
    buckets = BUCKETS_A_CARD * S[SIZE + zone]
    fill_records(SORT_BUCKETS, buckets, 0)
    card = S[BOTTOM + zone]
    count = 0
    while card:
        key = scramble(scramble(S[KEY + card] ^ salt) + salt)
        R[SORT_KEYS + card] = key
        R[SORT_BUCKETS + ((key * buckets) >> 31)] += 1
        R[UNSORTED + count] = card
        count += 1
        card = S[ABOVE + card]
    before = 0
    for pair in range(0, buckets, 2):
        first = R[SORT_BUCKETS + pair]
        second = R[SORT_BUCKETS + pair + 1]
        R[SORT_BUCKETS + pair] = before
        R[SORT_BUCKETS + pair + 1] = before + first
        before += first + second
    for index in range(count):
        card = R[UNSORTED + index]
        bucket = (R[SORT_KEYS + card] * buckets) >> 31
        place = R[SORT_BUCKETS + bucket]
        R[SORTED + place] = card
        R[SORT_BUCKETS + bucket] = place + 1


def sink(card: int, place: int) -> None:
    """A step of an insertion sort."""
    while place and R[SORT_KEYS + R[SORTED + place - 1]] > R[SORT_KEYS + card]:
        R[SORTED + place] = R[SORTED + place - 1]
        place -= 1
    R[SORTED + place] = card
