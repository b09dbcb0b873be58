"""The table behind a subset with a total: what can still be missing after each candidate is taken or left.

A row is the address of its length, which its entries follow in rising order of what is missing. So weights
may be large or negative, and only the number of different sums needs room. Each entry has two masks, with a
bit for each count of members that leads there: with a needed card among them, and whether or not.
"""

from tcgkit.compiler.runtime.cells import NO_ROOM_FOR_SUMS, SITE, SUM_ROOM, SUM_ROW, SUM_WIDTH
from tcgkit.compiler.runtime.guards import fail, work
from tcgkit.compiler.runtime.layout import SUMS
from tcgkit.compiler.runtime.machine import R, inline

FINISHED_COUNTS = 0  # the mask of the latest row's entry that misses nothing and has a needed card
MISSING = 0
SATISFIED = 1
COUNTS = 2
PAST_ALL = 1 << 40


def first_row(total: int, need: int) -> int:
    R[SUMS + 1] = 1
    R[SUMS + 2 + MISSING] = total
    R[SUMS + 2 + SATISFIED] = not need
    R[SUMS + 2 + COUNTS] = 1
    return 1


@inline
def one_more(counts: int, top: int, or_more: int) -> int:
    return (counts << 1) & (2 * top - 1) | (counts & top if or_more else 0)


def next_row(row: int, weight: int, needed: int, lowest: int, highest: int, top: int, or_more: int) -> int:
    """Merge the row, for leaving a candidate, with the row shifted by its weight, for taking it.

    Later candidates add from `lowest` to `highest`. Counts end at the bit `top`, which may stand for more.
    """
    end = row + 1 + R[SUMS + row] * SUM_WIDTH
    work(R[SUMS + row], R[SITE])
    new = 1 + SUM_ROW if row == 1 else 1
    size = 0
    left = taken = row + 1
    R[SUMS + FINISHED_COUNTS] = 0
    while left < end or taken < end:
        if_left = R[SUMS + left + MISSING] if left < end else PAST_ALL
        if_taken = R[SUMS + taken + MISSING] - weight if taken < end else PAST_ALL
        missing = min(if_left, if_taken)
        satisfied = counts = 0
        if if_left == missing:
            satisfied = R[SUMS + left + SATISFIED]
            counts = R[SUMS + left + COUNTS]
            left += SUM_WIDTH
        if if_taken == missing:
            satisfied |= one_more(R[SUMS + taken + (COUNTS if needed else SATISFIED)], top, or_more)
            counts |= one_more(R[SUMS + taken + COUNTS], top, or_more)
            taken += SUM_WIDTH
        if counts and lowest <= missing <= highest:
            if size == SUM_ROOM:
                fail(NO_ROOM_FOR_SUMS)
            entry = new + 1 + size * SUM_WIDTH
            size += 1
            R[SUMS + entry + MISSING] = missing
            R[SUMS + entry + SATISFIED] = satisfied
            R[SUMS + entry + COUNTS] = counts
            if not missing:
                R[SUMS + FINISHED_COUNTS] = satisfied
    R[SUMS + new] = size
    return new
