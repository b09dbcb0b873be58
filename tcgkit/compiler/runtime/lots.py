"""Cards that are made where a player can't see them, and what that player can tell of which they are.

A kind is a plain number, so it doesn't say where it came from. The compiler knows which calls of `create`
may be given one that was drawn or chosen, and the last few such lots are kept for them to look up.
A lot that a name holds gets a number, its tie, by which the cards made from it are known to be alike.
"""

from tcgkit.compiler.runtime.cells import (
    FIRST_KIND,
    KIND_COUNT,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    PASS,
)
from tcgkit.compiler.runtime.clue_cells import (
    BY_LOT,
    GROUP_OF,
    KNOWN_CARD,
    LOT_KIND,
    LOT_MASK,
    LOT_PLAYER,
    LOT_ROOM,
    LOT_STAND_IN,
    LOT_USED,
    MADE_CARD,
)
from tcgkit.compiler.runtime.clues import (
    add_card_clue,
    add_clue,
    add_to_new_mask,
    any_kind_in,
    book_of,
    keep_new_mask,
    mask_at,
    new_group,
    settle_tie,
    tie_of,
    tied_mask,
)
from tcgkit.compiler.runtime.deduction import can_reach
from tcgkit.compiler.runtime.holders import owner
from tcgkit.compiler.runtime.layout import (
    HAS_LOTS,
    KIND,
    KNOWN,
    LOT_WIDTH,
    LOTS,
    MASK_WIDTH,
    NEW_MASK,
    SEATS,
    TIE_COUNT,
    TIED_KINDS,
)
from tcgkit.compiler.runtime.machine import R, S, T, fill_records, rare
from tcgkit.compiler.runtime.recall import close_entry, recalling


@rare
def recall_lot(kind: int, player: int) -> None:
    """One of the kinds on offer was chosen by a player, or drawn by nobody. The newest lot comes first."""
    cell = LOTS + LOT_ROOM * LOT_WIDTH
    while cell > LOTS + LOT_WIDTH:
        cell -= 1
        S[cell] = S[cell - LOT_WIDTH]
    fill_records(NEW_MASK, MASK_WIDTH, 0)
    for option in range(OPTIONS, OPTIONS + S[OPTION_COUNT] * OPTION_WIDTH, OPTION_WIDTH):
        if S[option + OPTION_PROMPT] != PASS and S[option + OPTION_VALUE]:
            add_to_new_mask(S[option + OPTION_VALUE])
    S[LOTS + LOT_KIND] = kind
    S[LOTS + LOT_PLAYER] = player
    S[LOTS + LOT_USED] = S[LOTS + LOT_STAND_IN] = 0
    for word in range(MASK_WIDTH):
        S[LOTS + LOT_MASK + word] = R[NEW_MASK + word]


def tie_lot(kind: int) -> int:
    """A name is given the kind that has just been drawn or chosen. Gives its tie."""
    if not (recalling() and kind and S[LOTS + LOT_KIND] == kind):
        return 0
    if not tie_of(LOTS + LOT_MASK):
        S[TIE_COUNT] += 1
        S[LOTS + LOT_MASK + MASK_WIDTH - 1] = S[TIE_COUNT]
    return tie_of(LOTS + LOT_MASK)


@rare
def tied_lot(tie: int) -> int:
    for lot in range(LOTS, LOTS + LOT_ROOM * LOT_WIDTH, LOT_WIDTH):
        if tie_of(lot + LOT_MASK) == tie:
            return lot
    return 0


def kind_of_lot(kind: int, tie: int) -> int:
    lot = tied_lot(tie) if tie else 0
    return (lot and S[lot + LOT_STAND_IN]) or kind


def show_lot(kind: int, tie: int, viewers: int) -> int:
    """The viewers see a card that is made from a lot, and so know the others."""
    lot = tied_lot(tie) if tie else 0
    if lot:
        S[lot + LOT_PLAYER] |= viewers
    for seat in range(SEATS if tie and recalling() else 0):
        mask = tied_mask(book_of(seat), tie)
        if mask and viewers >> seat & 1:
            settle_tie(book_of(seat), mask, kind)
    return kind


@rare
def lot_of(kind: int, source: int, player: int) -> int:
    """The newest lot that gave this kind: an unused one if there is any, and the player's own if several."""
    if source > BY_LOT:
        return tied_lot(source - BY_LOT)
    found = 0
    best = 0
    for lot in range(LOTS, LOTS + LOT_ROOM * LOT_WIDTH, LOT_WIDTH):
        rank = (source == BY_LOT) if S[lot + LOT_USED] else 2 + (S[lot + LOT_PLAYER] == player)
        if S[lot + LOT_KIND] == kind and rank > best:
            found = lot
            best = rank
    return found


@rare
def redraw_lots(viewer: int) -> None:
    """A kind that is yet to be used is in some frame, out of reach, so another will stand in for it."""
    for lot in range(LOTS, LOTS + LOT_ROOM * LOT_WIDTH, LOT_WIDTH):
        if S[lot + LOT_KIND] and not S[lot + LOT_USED] and not S[lot + LOT_PLAYER] & viewer:
            S[lot + LOT_STAND_IN] = any_kind_in(lot + LOT_MASK)


@rare
def redraw_ties(book: int, viewer: int) -> None:
    """A name whose kind has been used stands for the one that its cards were just dealt."""
    for lot in range(LOTS, LOTS + LOT_ROOM * LOT_WIDTH, LOT_WIDTH):
        if tie_of(lot + LOT_MASK) and S[lot + LOT_USED] and not S[lot + LOT_PLAYER] & viewer:
            mask = tied_mask(book, tie_of(lot + LOT_MASK))
            kinds = mask_at(book, mask) or lot + LOT_MASK
            S[lot + LOT_STAND_IN] = R[TIED_KINDS + mask] or any_kind_in(kinds)


def stand_in(kind: int, source: int, player: int) -> int:
    lot = lot_of(kind, source, player) if S[LOTS + LOT_KIND] else 0
    if lot and S[lot + LOT_STAND_IN]:
        kind = S[lot + LOT_KIND] = S[lot + LOT_STAND_IN]
        S[lot + LOT_STAND_IN] *= tie_of(lot + LOT_MASK) != 0
    return kind


@rare
def recall_making(card: int, source: int, player: int, model: int) -> None:
    """A player has made a card: as a copy of the card `model`, or else of a kind that comes from `source`."""
    lot = lot_of(S[KIND + card], source, player) if HAS_LOTS and source else 0
    if lot:
        S[lot + LOT_USED] = 1
    tie = max(source - BY_LOT, 0) if HAS_LOTS else 0
    show_lot(S[KIND + card], tie, S[KNOWN + card])
    for seat in range(SEATS):
        book = book_of(seat)
        if S[KNOWN + card] >> seat & 1:
            continue
        copied = S[book + GROUP_OF + model]
        group = S[book + GROUP_OF + card] = new_group(book)
        if HAS_LOTS and copied:
            fill_records(NEW_MASK, MASK_WIDTH, 0)
            for kind in range(FIRST_KIND, T[KIND_COUNT]):
                if can_reach(book, copied, kind, 0):
                    add_to_new_mask(kind)
            add_clue(book, group, MADE_CARD, keep_new_mask(book), owner(card))
        elif lot and not S[lot + LOT_PLAYER] >> seat & 1:
            for word in range(MASK_WIDTH):
                R[NEW_MASK + word] = S[lot + LOT_MASK + word]
            R[NEW_MASK + MASK_WIDTH - 1] = tie
            add_clue(book, group, MADE_CARD, tied_mask(book, tie) or keep_new_mask(book), owner(card))
        elif source >= BY_LOT and not lot:
            add_clue(book, group, MADE_CARD, tied_mask(book, tie), owner(card))
        else:
            add_card_clue(book, group, KNOWN_CARD, card)
        close_entry(seat)
