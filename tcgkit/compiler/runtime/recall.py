"""Writing what each player observes of hidden cards in their book.

Only a state that is `RECALLING` keeps books: play never reads them, so bots that don't search go without.
"""

from tcgkit.compiler.runtime.cells import CARDS_MADE, FIRST_KIND, IN_PLAY, KIND_COUNT, WORK
from tcgkit.compiler.runtime.clue_cells import (
    ADDED,
    ALL_CARDS,
    CLUE_COUNT,
    CLUE_DETAIL,
    CLUE_KEPT,
    CLUE_SORT,
    EDITED_CARD,
    FACE_DOWN_CARDS,
    GROUP_COUNT,
    GROUP_OF,
    KNOWN_CARD,
    PACK_CARD,
    SEEN_CARD,
    TAKEN_CARD,
    TESTED_KIND,
    TESTED_WORK,
)
from tcgkit.compiler.runtime.clues import (
    add_card_clue,
    add_clue,
    book_of,
    clues_end,
    in_new_mask,
    keep_new_mask,
    new_group,
)
from tcgkit.compiler.runtime.deduction import blur_book, can_reach, tidy_book
from tcgkit.compiler.runtime.holders import owner
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOOK_CLUES,
    BOOK_MASKS,
    BOTTOM,
    CLUE_LIMIT,
    CLUE_WIDTH,
    DIRECT,
    FACE_DOWN_STATE,
    FIRST_CARD,
    HAS_LOTS,
    HAS_SECRETS,
    KIND,
    KNOWN,
    LOOSE,
    MASK_WIDTH,
    NEW_MASK,
    ORIGIN,
    PACKED,
    RECALLING,
    SEATS,
    TESTED,
    THINGS,
    ZONE,
    ZONE_COUNT,
)
from tcgkit.compiler.runtime.machine import R, S, T, fill, fill_records, inline, rare


@inline
def recalling() -> int:
    """The mask of the players whose books are kept."""
    return S[RECALLING] if HAS_SECRETS and not DIRECT else 0


@rare
def open_book(seat: int) -> None:
    """Know no more than which cards started together, and the odds of those from packs."""
    book = book_of(seat)
    S[book + CLUE_COUNT] = 0
    S[book + GROUP_COUNT] = ZONE_COUNT
    fill(book + GROUP_OF, THINGS, 0)
    if HAS_LOTS:
        fill(book + BOOK_MASKS, BOOK_CLUES - BOOK_MASKS, 0)
    for card in range(FIRST_CARD, FIRST_CARD + S[CARDS_MADE]):
        S[LOOSE + card] &= ~(1 << seat)
        if S[ZONE + card] and not S[KNOWN + card] >> seat & 1:
            group = S[ORIGIN + card]
            S[book + GROUP_OF + card] = group
            if S[PACKED + card]:
                add_clue(book, group, PACK_CARD, S[PACKED + card], owner(card))
            else:
                add_card_clue(book, group, KNOWN_CARD, card)
    tidy_book(book, 0)


@inline
def open_books(viewers: int) -> None:
    for seat in range(SEATS):
        if (viewers & recalling()) >> seat & 1:
            open_book(seat)


@rare
def close_entry(seat: int) -> None:
    """Tidy a book, and see that it has room for a clue about every card."""
    book = book_of(seat)
    tidy_book(book, 0)
    if S[book + CLUE_COUNT] > CLUE_LIMIT:
        blur_book(book)
    if S[book + CLUE_COUNT] > CLUE_LIMIT:
        open_book(seat)


@rare
def recall_mixing(zone: int, viewers: int, which: int) -> None:
    """The viewers can no longer tell a zone's cards apart."""
    for seat in range(SEATS):
        if viewers >> seat & 1:
            book = book_of(seat)
            group = new_group(book)
            card = S[BOTTOM + zone]
            while card:
                earlier = S[book + GROUP_OF + card]
                if which == ALL_CARDS or (S[FACE_DOWN_STATE + card] if which == FACE_DOWN_CARDS else earlier):
                    if earlier:
                        add_clue(book, group, TAKEN_CARD, earlier, 0)
                    else:
                        add_card_clue(book, group, KNOWN_CARD, card)
                    S[book + GROUP_OF + card] = group
                card = S[ABOVE + card]
            close_entry(seat)


@rare
def recall_leaving(card: int, viewers: int, is_shown: int) -> None:
    """A card is no longer among the hidden ones: it is shown to the viewers, or else it is burnt."""
    for seat in range(SEATS):
        book = book_of(seat)
        if viewers >> seat & 1 and S[book + GROUP_OF + card]:
            if is_shown:
                add_card_clue(book, S[book + GROUP_OF + card], SEEN_CARD, card)
            S[book + GROUP_OF + card] = 0
            close_entry(seat)


@rare
def set_apart(book: int, card: int, sort: int, detail: int) -> int:
    """Give a hidden card a group of its own, since something is now known of it."""
    clue = add_clue(book, new_group(book), sort, S[book + GROUP_OF + card], detail)
    S[book + GROUP_OF + card] = S[book + GROUP_COUNT]
    return clue


@rare
def begin_test(card: int) -> None:
    """Get ready to suppose that a card is of other kinds. No answer is kept meanwhile."""
    R[TESTED + TESTED_KIND] = S[KIND + card]
    R[TESTED + TESTED_WORK] = R[WORK]
    R[IN_PLAY] = 0
    fill_records(NEW_MASK, MASK_WIDTH, 0)


def suppose(card: int, kind: int) -> None:
    S[KIND + card] = kind
    R[WORK] = R[TESTED + TESTED_WORK]


@rare
def end_test(card: int, viewers: int) -> None:
    """The viewers learn that a card is of one of the kinds in the new mask."""
    suppose(card, R[TESTED + TESTED_KIND])
    R[IN_PLAY] = 1
    for seat in range(SEATS):
        book = book_of(seat)
        group = S[book + GROUP_OF + card]
        if viewers >> seat & 1 and group:
            for kind in range(FIRST_KIND, T[KIND_COUNT]):
                if not in_new_mask(kind) and can_reach(book, group, kind, 0):
                    set_apart(book, card, TAKEN_CARD, keep_new_mask(book))
                    close_entry(seat)
                    break


@rare
def recall_edit(card: int, column: int, how: int, value: int) -> None:
    """A value that a card keeps is set, or added to, in a way that doesn't depend on which card it is."""
    for seat in range(SEATS):
        book = book_of(seat)
        if S[book + GROUP_OF + card]:
            clue = set_apart(book, card, EDITED_CARD, 2 * column + how)
            S[clue + CLUE_KEPT] = value
            close_entry(seat)


@rare
def recall_reset(column: int, value: int) -> None:
    """A value that cards keep starts again, for all of them."""
    for seat in range(SEATS):
        book = book_of(seat)
        for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
            if S[clue + CLUE_SORT] == KNOWN_CARD or S[clue + CLUE_SORT] == SEEN_CARD:
                S[clue + CLUE_KEPT + column] = value
            elif S[clue + CLUE_SORT] == EDITED_CARD and S[clue + CLUE_DETAIL] & ~ADDED == 2 * column:
                S[clue + CLUE_SORT] = TAKEN_CARD
                S[clue + CLUE_DETAIL] = S[clue + CLUE_KEPT] = 0
        close_entry(seat)
