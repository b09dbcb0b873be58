"""Surveys of a subset's candidates, which answer for many totals or sizes at once. Each frees the list."""

from tcgkit.compiler.runtime.lists import release
from tcgkit.compiler.runtime.machine import S, inline
from tcgkit.compiler.runtime.subsets import (
    BY_LINE,
    MEMBER_GROUP,
    MEMBER_LINE,
    MEMBER_WEIGHT,
    MEMBER_WIDTH,
    SMALL_SUM,
    SMALL_SUMS,
    members_end,
)

UNSURE = -1


def reachable_sums(members: int, least: int) -> int:
    """A bit for each small sum of at least so many candidates."""
    weighs = 0
    by_one = 0
    by_more = 0
    for member in range(members + 1, members_end(members), MEMBER_WIDTH):
        weighs |= S[member + MEMBER_WEIGHT]
        weight = min(S[member + MEMBER_WEIGHT], SMALL_SUM + 1) & 31
        by_more |= (by_one | by_more) << weight & SMALL_SUMS
        by_one |= 1 << weight & SMALL_SUMS
    release(members)
    return UNSURE if weighs < 0 or least > 2 else by_more | by_one * (least <= 1) | (least <= 0)


def largest_subset(members: int, ways: int) -> int:
    largest = 0
    end = members_end(members)
    for member in range(members + 1, end, MEMBER_WIDTH):
        in_group = in_line = 0
        for other in range(member, end, MEMBER_WIDTH):
            in_group += S[other + MEMBER_GROUP] == S[member + MEMBER_GROUP]
            in_line += S[other + MEMBER_LINE] == S[member + MEMBER_LINE]
        largest = max(largest, max(in_group, in_line if ways & BY_LINE else 0))
    release(members)
    return largest


@inline
def has_sum(sums: int, total: int) -> int:
    return sums >> total & 1 if sums != UNSURE and 0 <= total <= SMALL_SUM else UNSURE


@inline
def has_size(largest: int, least: int, most: int) -> int:
    return least <= min(most, largest) if least > 0 else UNSURE
