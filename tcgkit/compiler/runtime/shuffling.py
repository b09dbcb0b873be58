"""Shuffling a zone."""

from tcgkit.compiler.runtime.cells import BUCKETS_A_CARD, FRESH, LOG_SHUFFLE, NOTHING
from tcgkit.compiler.runtime.chance import roll, scramble
from tcgkit.compiler.runtime.holders import holder
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    KEY,
    KNOWN,
    POOL,
    SIZE,
    SORT_BUCKETS,
    SORT_KEYS,
    SORTED,
    TOP,
    UNDER,
    UNSORTED,
    ZONE_UNMOVED,
    ZONE_VIEWERS,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.zones import mix


def shuffle(zone: int) -> None:
    """Sort by a random key for each copy, so that changing one card leaves the others' order alone."""
    size = S[SIZE + zone]
    if not size:
        return
    spread_by_key(zone, roll(holder(zone)))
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
        S[KNOWN + card] &= ZONE_VIEWERS[zone]
        under = card
    S[BOTTOM + zone] = R[SORTED]
    S[TOP + zone] = under
    S[ABOVE + under] = S[ABOVE + NOTHING] = NOTHING
    S[FRESH] &= ZONE_UNMOVED[zone]
    note(LOG_SHUFFLE, NOTHING, zone, 0, 0)


def spread_by_key(zone: int, salt: int) -> None:
    """List a zone's cards nearly in order: a counting sort by their keys' high bits."""
    buckets = BUCKETS_A_CARD * S[SIZE + zone]
    fill_records(SORT_BUCKETS, buckets, 0)
    bottom = card = S[BOTTOM + zone]
    count = 0
    while card:
        key = scramble(scramble(S[KEY + card] ^ salt) + salt)
        R[SORT_KEYS + card] = key
        R[SORT_BUCKETS + ((key * buckets) >> 31)] += 1
        R[UNSORTED + count] = card
        count += 1
        if S[POOL + card] != S[POOL + bottom]:
            mix(card, bottom)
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
