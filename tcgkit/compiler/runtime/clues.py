"""Keeping a book's clues and masks: see `clue_cells` for what they mean."""

from tcgkit.compiler.runtime.cells import (
    CARDS_MADE,
    CHANCE_STREAM,
    DRAW_CHOICES,
    DRAW_WIDTH,
    FIRST_KIND,
    KIND_COUNT,
    NOTHING,
)
from tcgkit.compiler.runtime.chance import below
from tcgkit.compiler.runtime.clue_cells import (
    CLUE_COPIES,
    CLUE_COUNT,
    CLUE_DETAIL,
    CLUE_GROUP,
    CLUE_KEPT,
    CLUE_SORT,
    CLUE_WHAT,
    EDITED_CARD,
    GROUP_COUNT,
    GROUP_OF,
    KNOWN_CARD,
    MADE_CARD,
    MASK_BITS,
    PACK_CARD,
    SEEN_CARD,
    TAKEN_CARD,
)
from tcgkit.compiler.runtime.holders import owner
from tcgkit.compiler.runtime.layout import (
    BOOK_CLUES,
    BOOK_MASKS,
    BOOK_WIDTH,
    BOOKS,
    CLUE_WIDTH,
    FIRST_CARD,
    HAS_LOTS,
    KEPT,
    KEPT_COUNT,
    KIND,
    MASK_ROOM,
    MASK_WIDTH,
    NEW_MASK,
    THINGS,
)
from tcgkit.compiler.runtime.machine import R, S, T, far, fill, rare


def book_of(seat: int) -> int:
    return BOOKS + seat * BOOK_WIDTH


def clues_end(book: int) -> int:
    return book + BOOK_CLUES + S[book + CLUE_COUNT] * CLUE_WIDTH


def new_group(book: int) -> int:
    S[book + GROUP_COUNT] += 1
    return S[book + GROUP_COUNT]


def is_from_group(clue: int) -> int:
    return S[clue + CLUE_SORT] == TAKEN_CARD or S[clue + CLUE_SORT] == EDITED_CARD


def is_tested(clue: int) -> int:
    return S[clue + CLUE_SORT] == TAKEN_CARD and S[clue + CLUE_DETAIL]


def is_plain(clue: int) -> int:
    """Whether any card of another group could have come this way, and stayed as it was."""
    return S[clue + CLUE_SORT] == TAKEN_CARD and not S[clue + CLUE_DETAIL]


@rare
def add_clue(book: int, group: int, sort: int, what: int, detail: int) -> int:
    clue = clues_end(book)
    S[book + CLUE_COUNT] += 1
    S[clue + CLUE_GROUP] = group
    S[clue + CLUE_SORT] = sort
    S[clue + CLUE_WHAT] = what
    S[clue + CLUE_DETAIL] = detail
    S[clue + CLUE_COPIES] = 1
    fill(clue + CLUE_KEPT, KEPT_COUNT, 0)
    return clue


@rare
def add_card_clue(book: int, group: int, sort: int, card: int) -> None:
    clue = add_clue(book, group, sort, S[KIND + card], NOTHING if sort == SEEN_CARD else owner(card))
    for column in range(KEPT_COUNT):
        S[clue + CLUE_KEPT + column] = S[KEPT + column * THINGS + card]


@rare
def compare_clues(one: int, other: int, first_cell: int) -> int:
    """Negative if `one` sorts first, and 0 if they differ only in their copies and before `first_cell`."""
    for cell in range(first_cell, CLUE_WIDTH):
        if cell != CLUE_COPIES and S[one + cell] != S[other + cell]:
            return S[one + cell] - S[other + cell]
    return 0


@rare
def sort_clues(book: int) -> None:
    """Join equal clues and drop spent ones. The order then tells nothing of where the cards really are."""
    end = book + BOOK_CLUES
    for clue in range(end, clues_end(book), CLUE_WIDTH):
        if not S[clue + CLUE_COPIES]:
            continue
        place = end
        while place > book + BOOK_CLUES and compare_clues(place - CLUE_WIDTH, clue, CLUE_GROUP) > 0:
            place -= CLUE_WIDTH
        if place > book + BOOK_CLUES and not compare_clues(place - CLUE_WIDTH, clue, CLUE_GROUP):
            S[place - CLUE_WIDTH + CLUE_COPIES] += S[clue + CLUE_COPIES]
            continue
        for cell in range(CLUE_WIDTH):
            value = S[clue + cell]
            at = end
            while at > place:
                S[at + cell] = S[at - CLUE_WIDTH + cell]
                at -= CLUE_WIDTH
            S[place + cell] = value
        end += CLUE_WIDTH
    S[book + CLUE_COUNT] = (end - book - BOOK_CLUES) // CLUE_WIDTH


@rare
def rename_group(book: int, old: int, new: int) -> None:
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if S[clue + CLUE_GROUP] == old:
            S[clue + CLUE_GROUP] = new
        if is_from_group(clue) and S[clue + CLUE_WHAT] == old:
            S[clue + CLUE_WHAT] = new
    for card in range(FIRST_CARD, FIRST_CARD + S[CARDS_MADE]):
        if S[book + GROUP_OF + card] == old:
            S[book + GROUP_OF + card] = new


def mask_at(book: int, mask: int) -> int:
    """The address of a mask, which is 0 for that of all kinds."""
    return book + BOOK_MASKS + (mask - 1) * MASK_WIDTH if mask else 0


def tie_of(mask: int) -> int:
    """Of the mask at this address."""
    return S[mask + MASK_WIDTH - 1] if HAS_LOTS and mask else 0


def is_tied(book: int, clue: int) -> int:
    return HAS_LOTS and S[clue + CLUE_SORT] == MADE_CARD and tie_of(mask_at(book, S[clue + CLUE_WHAT]))


@rare
def tied_mask(book: int, tie: int) -> int:
    for mask in range(1, MASK_ROOM + 1):
        if tie and tie_of(mask_at(book, mask)) == tie:
            return mask
    return 0


@rare
def settle_tie(book: int, mask: int, kind: int) -> None:
    """One of the cards that are alike has been seen."""
    fill(mask_at(book, mask), MASK_WIDTH - 1, 0)
    S[mask_at(book, mask) + kind // MASK_BITS] = 1 << kind % MASK_BITS


def has_kind(mask: int, kind: int) -> int:
    return not mask or S[mask + kind // MASK_BITS] >> kind % MASK_BITS & 1


def in_mask(book: int, mask: int, kind: int) -> int:
    return has_kind(mask_at(book, mask), kind)


def any_kind_in(mask: int) -> int:
    """One of the kinds in the mask at this address, at random."""
    count = 0
    for kind in range(FIRST_KIND, T[KIND_COUNT]):
        count += has_kind(mask, kind)
    count = below(CHANCE_STREAM, count)
    for kind in range(FIRST_KIND, T[KIND_COUNT]):
        count -= has_kind(mask, kind)
        if count < 0:
            return kind
    return NOTHING


def in_new_mask(kind: int) -> int:
    return R[NEW_MASK + kind // MASK_BITS] >> kind % MASK_BITS & 1


def add_to_new_mask(kind: int) -> None:
    R[NEW_MASK + kind // MASK_BITS] |= 1 << kind % MASK_BITS


@rare
def keep_new_mask(book: int) -> int:
    """The number under which the book has the mask that was just worked out, or 0 if it has no room."""
    used = 0
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        if is_tested(clue):
            used |= 1 << S[clue + CLUE_DETAIL]
        elif S[clue + CLUE_SORT] == MADE_CARD:
            used |= 1 << S[clue + CLUE_WHAT]
    free = 0
    for mask in range(1, MASK_ROOM + 1):
        differs = 0
        for word in range(MASK_WIDTH):
            differs |= S[mask_at(book, mask) + word] ^ R[NEW_MASK + word]
        if not used >> mask & 1:
            free = free or mask
        elif not differs:
            return mask
    if free:
        for word in range(MASK_WIDTH):
            S[mask_at(book, free) + word] = R[NEW_MASK + word]
    return free


@rare
def admits(book: int, clue: int, kind: int) -> int:
    """Whether a card of this kind fits the clue, whatever the groups before it hold."""
    sort = S[clue + CLUE_SORT]
    what = S[clue + CLUE_WHAT]
    if sort >= TAKEN_CARD:
        return in_mask(book, S[clue + CLUE_DETAIL], kind) if sort == TAKEN_CARD else sort != SEEN_CARD
    if sort == PACK_CARD:
        for choice in range(what + DRAW_WIDTH, what + DRAW_WIDTH + 2 * far(what + DRAW_CHOICES), 2):
            if far(choice) == kind:
                return 1
        return 0
    return what == kind if sort == KNOWN_CARD else in_mask(book, what, kind)
