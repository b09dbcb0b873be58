"""Drawing one card that fits a book: following it back at random, from group to group, to where it came in.

A route spends one copy of each clue on it. Every world that fits the book is some choice of routes.
"""

from tcgkit.compiler.runtime.cells import CHANCE_STREAM, NOTHING
from tcgkit.compiler.runtime.chance import below, draw_kind
from tcgkit.compiler.runtime.clue_cells import (
    ADDED,
    CLUE_COPIES,
    CLUE_DETAIL,
    CLUE_GROUP,
    CLUE_KEPT,
    CLUE_SORT,
    CLUE_WHAT,
    EDITED_CARD,
    GROUP_COUNT,
    KNOWN_CARD,
    PACK_CARD,
    RESERVE_KEPT,
    RESERVE_KIND,
    RESERVE_NEXT,
    RESERVE_ORIGIN,
    RESERVE_PACKED,
    ROUTE_CLUES,
    ROUTE_KIND,
    ROUTE_LENGTH,
    ROUTE_RESERVED,
    SEEN_CARD,
    TAKEN_CARD,
    UNSPENT_COPIES,
    UNSPENT_RESERVE,
)
from tcgkit.compiler.runtime.clues import any_kind_in, clues_end, in_mask, is_tested, is_tied, mask_at
from tcgkit.compiler.runtime.generated import start_identity
from tcgkit.compiler.runtime.layout import (
    BOOK_CLUES,
    CLUE_WIDTH,
    GROUP_INPUTS,
    GROUP_REACH,
    HAS_LOTS,
    HAS_TESTS,
    KEPT,
    KEPT_COUNT,
    KIND,
    MASK_ROOM,
    ORIGIN,
    OWN_ZONE,
    PACKED,
    RESERVE,
    RESERVE_ROOM,
    RESERVE_WIDTH,
    ROUTE,
    THINGS,
    TIED_KINDS,
    UNSPENT,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records


def unspent(book: int, clue: int) -> int:
    return UNSPENT + clue - book - BOOK_CLUES


def unspend_all(book: int) -> None:
    """From here, a group's INPUTS are the copies that it has left, and its REACH is its first clue."""
    fill_records(GROUP_INPUTS, S[book + GROUP_COUNT] + 1, 0)
    if HAS_LOTS:
        fill_records(TIED_KINDS, MASK_ROOM + 1, 0)
    R[ROUTE + ROUTE_RESERVED] = RESERVE
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        group = S[clue + CLUE_GROUP]
        copies = S[clue + CLUE_COPIES] * (S[clue + CLUE_SORT] != SEEN_CARD)
        if not R[GROUP_INPUTS + group]:
            R[GROUP_REACH + group] = clue
        R[GROUP_INPUTS + group] += copies
        R[unspent(book, clue) + UNSPENT_COPIES] = copies
        R[unspent(book, clue) + UNSPENT_RESERVE] = 0


def find_route(book: int, group: int) -> int:
    """The kind that a random route from the group gives, or nothing if that fails a test on the way."""
    length = 0
    while True:
        if not R[GROUP_INPUTS + group]:
            return NOTHING
        clue = R[GROUP_REACH + group]
        lot = below(CHANCE_STREAM, R[GROUP_INPUTS + group]) - R[unspent(book, clue) + UNSPENT_COPIES]
        while lot >= 0:
            clue += CLUE_WIDTH
            lot -= R[unspent(book, clue) + UNSPENT_COPIES]
        R[ROUTE + ROUTE_CLUES + length] = clue
        length += 1
        group = S[clue + CLUE_WHAT]
        if S[clue + CLUE_SORT] < TAKEN_CARD or (HAS_TESTS and R[unspent(book, clue) + UNSPENT_RESERVE]):
            break
    kind = S[clue + CLUE_WHAT]
    if S[clue + CLUE_SORT] == PACK_CARD:
        kind = draw_kind(kind, CHANCE_STREAM)
    elif HAS_TESTS and S[clue + CLUE_SORT] == TAKEN_CARD:
        kind = R[R[unspent(book, clue) + UNSPENT_RESERVE] + RESERVE_KIND]
    elif HAS_LOTS and S[clue + CLUE_SORT] != KNOWN_CARD:
        kind = R[TIED_KINDS + kind] or any_kind_in(mask_at(book, kind))
    if HAS_TESTS:
        for step in range(length - 1):
            clue = R[ROUTE + ROUTE_CLUES + step]
            if is_tested(clue) and not in_mask(book, S[clue + CLUE_DETAIL], kind):
                return NOTHING
    R[ROUTE + ROUTE_LENGTH] = length
    R[ROUTE + ROUTE_KIND] = kind
    return kind


def spend_route(book: int) -> None:
    for step in range(R[ROUTE + ROUTE_LENGTH]):
        clue = R[ROUTE + ROUTE_CLUES + step]
        left = unspent(book, clue)
        R[left + UNSPENT_COPIES] -= 1
        R[GROUP_INPUTS + S[clue + CLUE_GROUP]] -= 1
        if is_tied(book, clue):
            R[TIED_KINDS + S[clue + CLUE_WHAT]] = R[ROUTE + ROUTE_KIND]
        if HAS_TESTS and R[left + UNSPENT_RESERVE]:
            R[left + UNSPENT_RESERVE] = R[R[left + UNSPENT_RESERVE] + RESERVE_NEXT]


def take_identity(book: int, card: int) -> None:
    """Make a card the one that the route at hand gives."""
    source = R[ROUTE + ROUTE_CLUES + R[ROUTE + ROUTE_LENGTH] - 1]
    S[KIND + card] = R[ROUTE + ROUTE_KIND]
    if HAS_TESTS and S[source + CLUE_SORT] == TAKEN_CARD:
        held = R[unspent(book, source) + UNSPENT_RESERVE]
        S[ORIGIN + card] = R[held + RESERVE_ORIGIN]
        S[PACKED + card] = R[held + RESERVE_PACKED]
        for column in range(KEPT_COUNT):
            S[KEPT + column * THINGS + card] = R[held + RESERVE_KEPT + column]
    else:
        S[ORIGIN + card] = OWN_ZONE[S[source + CLUE_DETAIL]]
        S[PACKED + card] = S[source + CLUE_WHAT] if S[source + CLUE_SORT] == PACK_CARD else 0
        for column in range(KEPT_COUNT):
            S[KEPT + column * THINGS + card] = S[source + CLUE_KEPT + column]
        if KEPT_COUNT and S[source + CLUE_SORT] != KNOWN_CARD:
            start_identity(card)
    step = R[ROUTE + ROUTE_LENGTH] - 1 if KEPT_COUNT else 0
    while step:
        step -= 1
        clue = R[ROUTE + ROUTE_CLUES + step]
        if S[clue + CLUE_SORT] == EDITED_CARD:
            cell = KEPT + (S[clue + CLUE_DETAIL] >> 1) * THINGS + card
            S[cell] = S[cell] * (S[clue + CLUE_DETAIL] & ADDED) + S[clue + CLUE_KEPT]


def blank_identity(card: int) -> None:
    S[KIND + card] = S[ORIGIN + card] = S[PACKED + card] = 0
    for column in range(KEPT_COUNT):
        S[KEPT + column * THINGS + card] = 0


def put_in_reserve(book: int, clue: int) -> int:
    """Keep the card that the route at hand gives for whichever route takes this clue. Gives 0 if it can't."""
    held = R[ROUTE + ROUTE_RESERVED]
    if held == RESERVE + RESERVE_ROOM * RESERVE_WIDTH:
        return 0
    R[ROUTE + ROUTE_RESERVED] += RESERVE_WIDTH
    take_identity(book, NOTHING)
    R[held + RESERVE_NEXT] = R[unspent(book, clue) + UNSPENT_RESERVE]
    R[held + RESERVE_KIND] = S[KIND + NOTHING]
    R[held + RESERVE_ORIGIN] = S[ORIGIN + NOTHING]
    R[held + RESERVE_PACKED] = S[PACKED + NOTHING]
    for column in range(KEPT_COUNT):
        R[held + RESERVE_KEPT + column] = S[KEPT + column * THINGS + NOTHING]
    blank_identity(NOTHING)
    R[unspent(book, clue) + UNSPENT_RESERVE] = held
    return 1
