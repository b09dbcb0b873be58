"""Choosing a subset one member at a time, in one canonical order and without dead ends.

The candidates are a list whose items are records. Members must all share a group or all share a line; a plain
subset gives every candidate the same group. `total` is the exact sum of their weights, and if any candidate
is needed then one of the needed must be taken.
"""

from tcgkit.compiler.runtime.cells import (
    HEAP_SIZE,
    MOST_COUNTED,
    NO_ROOM_FOR_LISTS,
    NOTHING,
    OPTION_COUNT,
    PASS,
    SITE,
    TOO_MANY_MEMBERS,
)
from tcgkit.compiler.runtime.choices import ask_value, chosen_value, offer, offer_card
from tcgkit.compiler.runtime.guards import fail, fit
from tcgkit.compiler.runtime.layout import HEAP, HEAP_ROOM, SUMS
from tcgkit.compiler.runtime.lists import append, new_list, release
from tcgkit.compiler.runtime.machine import R, S
from tcgkit.compiler.runtime.sums import FINISHED_COUNTS, first_row, next_row

MEMBER_VALUE = 0
MEMBER_WEIGHT = 1
MEMBER_GROUP = 2
MEMBER_LINE = 3
MEMBER_NEEDED = 4
MEMBER_WIDTH = 5
BY_GROUP = 1
BY_LINE = 2
SMALL_SUM = 30
SMALL_SUMS = (2 << SMALL_SUM) - 1


def add_member(members: int, value: int, weight: int, group: int, line: int, needed: int) -> None:
    size = S[HEAP_SIZE]
    if size < 0 or size + MEMBER_WIDTH > HEAP_ROOM:
        fail(NO_ROOM_FOR_LISTS)
    S[HEAP + size + MEMBER_VALUE] = value
    S[HEAP + size + MEMBER_WEIGHT] = weight
    S[HEAP + size + MEMBER_GROUP] = group
    S[HEAP + size + MEMBER_LINE] = line
    S[HEAP + size + MEMBER_NEEDED] = needed
    S[HEAP_SIZE] = size + MEMBER_WIDTH
    S[members] += MEMBER_WIDTH


def members_end(members: int) -> int:
    return members + 1 + S[members]


def can_add(start: int, end: int, field: int, key: int, total: int, least: int, most: int, need: int) -> int:
    """Whether `least` to `most` of the candidates from `start` on that have the key add up to `total`.

    One pass settles most cases, with a bit for each small sum that one candidate, or more, can reach.
    """
    if most < 0:
        return 0
    count = 0
    weighs = 0
    has_needed = 0
    by_one = 0
    by_more = 0
    for member in range(start, end, MEMBER_WIDTH):
        if S[member + field] == key:
            weight = min(S[member + MEMBER_WEIGHT], SMALL_SUM + 1)
            count += 1
            weighs |= weight
            has_needed |= S[member + MEMBER_NEEDED]
            by_more |= ((by_one | by_more) << (weight & 31)) & SMALL_SUMS
            by_one |= (1 << (weight & 31)) & SMALL_SUMS
    if count < least or most < least or (need and not (has_needed and most)) or total < 0 <= weighs:
        return 0
    if not weighs:
        return not total
    if weighs > 0 and total <= SMALL_SUM and not need and least <= 2 and most >= count:
        return ((by_more | (by_one if least <= 1 else 0) | (least <= 0)) >> total) & 1
    return sums_to(start, end, field, key, total, max(least, 0), most if most < count else -1, need)


def sums_to(start: int, end: int, field: int, key: int, total: int, least: int, most: int, need: int) -> int:
    """`can_add` in full, by the table of `sums`. `most` is -1 if it rules nothing out."""
    lowest = 0
    highest = 0
    for member in range(start, end, MEMBER_WIDTH):
        if S[member + field] == key:
            lowest += min(S[member + MEMBER_WEIGHT], 0)
            highest += max(S[member + MEMBER_WEIGHT], 0)
    if not fit(lowest, R[SITE]) <= total <= fit(highest, R[SITE]):
        return 0
    if max(least, most) > MOST_COUNTED:
        fail(TOO_MANY_MEMBERS)
    top = 1 << max(least, most)
    wanted = 2 * top - (1 << least)
    if not total and not need and wanted & 1:
        return 1
    row = first_row(total, need)
    for member in range(start, end, MEMBER_WIDTH):
        if S[member + field] == key:
            weight = S[member + MEMBER_WEIGHT]
            lowest -= min(weight, 0)
            highest -= max(weight, 0)
            row = next_row(row, weight, S[member + MEMBER_NEEDED], lowest, highest, top, most < 0)
            if R[SUMS + FINISHED_COUNTS] & wanted:
                return 1
    return 0


def can_take(member: int, end: int, ways: int, total: int, least: int, most: int, need: int) -> int:
    """Whether the subset can be finished from later candidates once this one is taken."""
    total -= S[member + MEMBER_WEIGHT]
    need = need and not S[member + MEMBER_NEEDED]
    start = member + MEMBER_WIDTH
    group = S[member + MEMBER_GROUP]
    line = S[member + MEMBER_LINE]
    if ways & BY_GROUP and can_add(start, end, MEMBER_GROUP, group, total, least - 1, most - 1, need):
        return 1
    return ways & BY_LINE and can_add(start, end, MEMBER_LINE, line, total, least - 1, most - 1, need)


def subset_exists(members: int, ways: int, total: int, least: int, most: int, need: int) -> int:
    """`ways` is 0 for a plain subset. Frees the candidates."""
    end = members_end(members)
    found = 0
    if not ways:
        found = can_add(members + 1, end, MEMBER_GROUP, 0, total, least, most, need)
    elif least <= 0 and not total and not need:
        found = 1
    elif S[members] >= least * MEMBER_WIDTH:
        for member in range(members + 1, end, MEMBER_WIDTH):
            if can_take(member, end, ways, total, least, most, need):
                found = 1
                break
    release(members)
    return found


def shared_ways(ways: int, earlier: int, member: int) -> int:
    if earlier and S[earlier + MEMBER_GROUP] != S[member + MEMBER_GROUP]:
        ways &= ~BY_GROUP
    if earlier and S[earlier + MEMBER_LINE] != S[member + MEMBER_LINE]:
        ways &= ~BY_LINE
    return ways


def choose_subset(
    members: int,
    ways: int,
    total: int,
    least: int,
    most: int,
    need: int,
    player: int,
    prompt: int,
    source: int,
) -> int:
    """Ask for the members in turn, and leave them as a list in the candidates' place."""
    end = members_end(members)
    ways = ways or BY_GROUP
    chosen = new_list()
    earlier = 0
    while most > 0:
        S[OPTION_COUNT] = 0
        if least <= 0 and not total and not need:
            offer(PASS, NOTHING, 0)
        start = earlier + MEMBER_WIDTH if earlier else members + 1
        for member in range(start, end, MEMBER_WIDTH):
            if can_take(member, end, shared_ways(ways, earlier, member), total, least, most, need):
                offer_card(prompt, S[member + MEMBER_VALUE], player)
        value = chosen_value(ask_value(player, prompt, source))
        if not value:
            break
        while S[start + MEMBER_VALUE] != value:
            start += MEMBER_WIDTH
        append(chosen, value)
        ways = shared_ways(ways, earlier, start)
        total -= S[start + MEMBER_WEIGHT]
        need = need and not S[start + MEMBER_NEEDED]
        least -= 1
        most -= 1
        earlier = start
    size = S[chosen]
    for offset in range(size + 1):
        S[members + offset] = S[chosen + offset]
    release(members + size + 1)
    return members
