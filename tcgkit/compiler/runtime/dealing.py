"""Laying out the table for a new game."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    BROUGHT,
    DRAW_CHOICES,
    DRAW_COUNT,
    DRAW_KEY,
    DRAW_WIDTH,
    DRAW_ZONE,
    FIRST,
    IN_PLAY,
    LOADOUTS,
    OPTIONS,
    RULES_KIND,
    SITE,
    STATUS,
    STREAMS,
    WORK,
    ZONE_START,
)
from tcgkit.compiler.runtime.chance import draw_kind, seed_streams, stream_of
from tcgkit.compiler.runtime.generated import (
    start_before_deal,
)
from tcgkit.compiler.runtime.holders import holder
from tcgkit.compiler.runtime.layout import (
    CLEARED,
    CLEARED_SIZE,
    DEALT_DRAWN,
    DEALT_HEADER,
    DEALT_KEPT,
    DEALT_TABLE,
    DEALT_WORK,
    DRAWN,
    HAS_LISTENERS,
    KIND,
    OFFERED,
    PACKED,
    PLAYED,
    SEATS,
    STREAM_COUNT,
    THINGS,
    ZONE_COUNT,
)
from tcgkit.compiler.runtime.listeners import start_listening
from tcgkit.compiler.runtime.machine import R, S, T, far, fill, fill_records, restore, save
from tcgkit.compiler.runtime.recall import recalling
from tcgkit.compiler.runtime.records import is_logging
from tcgkit.compiler.runtime.seating import describe_table
from tcgkit.compiler.runtime.zones import make


def deal_draws(draw: int, seat: int) -> None:
    """There can be any number of loadouts, so their draws may lie beyond the fence of the tables."""
    while far(draw + DRAW_ZONE):
        zone = far(draw + DRAW_ZONE) + seat
        key = far(draw + DRAW_KEY) + zone
        choices = far(draw + DRAW_CHOICES)
        kind = far(draw + DRAW_WIDTH)
        for copy in range(far(draw + DRAW_COUNT)):
            if choices > 1:
                kind = draw_kind(draw, stream_of(holder(zone)))
            card = make(kind, zone, 0, key + copy * ZONE_COUNT)
            if choices > 1:
                S[PACKED + card] = draw
        draw += DRAW_WIDTH + 2 * choices


def prepare(seed: int, deal: int) -> None:
    """An empty table."""
    fill(STATUS, OPTIONS - STATUS, 0)
    fill(CLEARED, CLEARED_SIZE, 0)
    R[WORK] = 0
    R[SITE] = 0
    R[IN_PLAY] = 1
    seed_streams(seed, deal)
    S[ACTIVE] = FIRST
    describe_table()
    for seat in range(SEATS):
        S[KIND + (1 << seat)] = RULES_KIND
        if HAS_LISTENERS:
            start_listening(1 << seat)
    start_before_deal()


def deal_afresh(seed: int, deal: int) -> None:
    prepare(seed, deal)
    deal_draws(T[ZONE_START], 0)
    for seat in range(SEATS):
        deal_draws(far(T[LOADOUTS] + S[BROUGHT + seat]), seat)


def keep_deal() -> None:
    """A deal that left nothing to chance will be the same next time, so the records keep a copy."""
    for stream in range(STREAM_COUNT):
        if S[STREAMS + stream]:
            return
    save(DEALT_HEADER, 0, OPTIONS)
    save(DEALT_TABLE, CLEARED, CLEARED_SIZE)
    for card in range(THINGS):
        R[DEALT_DRAWN + card] = R[DRAWN + card]
    R[DEALT_WORK] = R[WORK]
    R[DEALT_KEPT] = 1


def is_deal_kept() -> int:
    is_kept = R[DEALT_KEPT]
    for seat in range(SEATS):
        is_kept &= R[DEALT_HEADER + BROUGHT + seat] == S[BROUGHT + seat]
    return is_kept


def deal_again(seed: int, deal: int) -> None:
    restore(STATUS, DEALT_HEADER + STATUS, OPTIONS - STATUS)
    restore(CLEARED, DEALT_TABLE, CLEARED_SIZE)
    for card in range(THINGS):
        R[DRAWN + card] = R[DEALT_DRAWN + card]
    fill_records(OFFERED, THINGS, 0)
    fill_records(PLAYED, THINGS, 0)
    R[WORK] = R[DEALT_WORK]
    R[SITE] = 0
    R[IN_PLAY] = 1
    seed_streams(seed, deal)


def deal_table(seed: int, deal: int) -> None:
    """Put out the zones' cards, and those of the loadouts in `BROUGHT`."""
    # The copy has no listeners, books or log.
    if HAS_LISTENERS or recalling() or is_logging():
        deal_afresh(seed, deal)
    elif is_deal_kept():
        deal_again(seed, deal)
    else:
        deal_afresh(seed, deal)
        keep_deal()
