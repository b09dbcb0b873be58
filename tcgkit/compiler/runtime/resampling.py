"""Redrawing all that the deciding player can't see.

Hidden cards stay where they are and are given new identities: the kind, the owner, and the values that a card
keeps from zone to zone. So frames, lists and links that point at them need no repair. The identities come
from the player's book and never from the cards, so the result can't depend on what the cards really are.
"""

from tcgkit.compiler.runtime.cells import (
    CHANCE_STREAM,
    DECIDER,
    FRESH,
    NO_SUCH_WORLD,
    NOTHING,
    PLANNING,
    WORK,
)
from tcgkit.compiler.runtime.chance import roll, seed_streams
from tcgkit.compiler.runtime.clue_cells import (
    CLUE_COPIES,
    CLUE_DETAIL,
    CLUE_GROUP,
    CLUE_SORT,
    CLUE_WHAT,
    GROUP_OF,
    SEEN_CARD,
    UNSPENT_COPIES,
)
from tcgkit.compiler.runtime.clues import book_of, clues_end, in_mask, is_tested
from tcgkit.compiler.runtime.deduction import blur_book
from tcgkit.compiler.runtime.floating import redraw_orders
from tcgkit.compiler.runtime.generated import could_be_here, redraw_numbers, shown_stats
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.holders import seat_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOOK_CLUES,
    BOTTOM,
    CLUE_WIDTH,
    EVERYONE,
    HANDLED,
    HAS_FINDS,
    HAS_HOLDS,
    HAS_LOTS,
    HAS_SEALS,
    HAS_SECRETS,
    HAS_TESTS,
    HIDDEN,
    KEY,
    KIND,
    KNOWN,
    LOOSE,
    LOOSE_KINDS,
    RECALLING,
    REDRAWS,
    SEATS,
    ZONE,
    ZONE_COUNT,
    ZONE_HAS_HOLDS,
)
from tcgkit.compiler.runtime.listeners import listens_in, start_listening, stop_listening
from tcgkit.compiler.runtime.lots import redraw_lots, redraw_ties
from tcgkit.compiler.runtime.machine import R, S, rare
from tcgkit.compiler.runtime.recall import open_books
from tcgkit.compiler.runtime.routes import (
    blank_identity,
    find_route,
    put_in_reserve,
    spend_route,
    take_identity,
    unspend_all,
    unspent,
)
from tcgkit.compiler.runtime.sealed import take_back_plans
from tcgkit.compiler.runtime.sight import forget

PATIENT_DEALS = 32  # in which each card is given more tries than in the one before
STAT_DEALS = 400  # in which the players' stats must come out as they are
EXACT_DEALS = 500  # before the book is blurred
MOST_DEALS = 2000
LEAST_TRIES = 256  # for one card, in the first deal
MOST_TRIES = 4096


def gather_hidden(book: int, player: int) -> int:
    """List the cards that the player doesn't follow, by position, and which of them they know to be there."""
    count = 0
    for zone in range(SEATS, ZONE_COUNT):
        card = S[BOTTOM + zone]
        while card:
            if S[book + GROUP_OF + card]:
                if listens_in(card, zone):
                    stop_listening(card)
                R[HIDDEN + count] = card
                R[LOOSE_KINDS + count] = S[KIND + card] if S[LOOSE + card] & player else NOTHING
                forget(card, player)
                count += 1
            card = S[ABOVE + card]
    return count


@rare
def deal_seen(book: int, seen: int, tries: int) -> int:
    """Spend a route on a card that has been seen."""
    for _ in range(tries):
        if find_route(book, S[seen + CLUE_GROUP]) == S[seen + CLUE_WHAT]:
            spend_route(book)
            return 1
    return 0


def deal_held(book: int, card: int, tries: int) -> int:
    """A zone's `holds` may also need cards that are yet to be dealt, so a card that fails it is kept."""
    for attempt in range(2 * tries):
        if find_route(book, S[book + GROUP_OF + card]):
            take_identity(book, card)
            R[WORK] = 0
            if attempt >= tries or could_be_here(card):
                spend_route(book)
                return 1
    return 0


@rare
def deal_tested(book: int, clue: int, tries: int) -> int:
    for _ in range(tries):
        kind = find_route(book, S[clue + CLUE_WHAT])
        if kind and in_mask(book, S[clue + CLUE_DETAIL], kind):
            is_kept = put_in_reserve(book, clue)
            spend_route(book)
            return is_kept
    return 0


def deal_constrained(book: int, count: int, tries: int) -> int:
    """Deal the cards of which something is known, while there are most to choose from."""
    for clue in range(book + BOOK_CLUES, clues_end(book), CLUE_WIDTH):
        for _ in range(S[clue + CLUE_COPIES] if S[clue + CLUE_SORT] == SEEN_CARD else 0):
            if not deal_seen(book, clue, tries):
                return 0
    if HAS_HOLDS:
        for place in range(count):
            blank_identity(R[HIDDEN + place])
        for place in range(count):
            card = R[HIDDEN + place]
            if ZONE_HAS_HOLDS[S[ZONE + card]] and not deal_held(book, card, tries):
                return 0
    # The latest tests go first, since their routes may take in earlier ones.
    clue = clues_end(book)
    while HAS_TESTS and clue > book + BOOK_CLUES:
        clue -= CLUE_WIDTH
        for _ in range(R[unspent(book, clue) + UNSPENT_COPIES] if is_tested(clue) else 0):
            if not deal_tested(book, clue, tries):
                return 0
    return 1


def deal_hidden(book: int, count: int, tries: int) -> int:
    """Gives 0 if the first cards that were dealt left no way to deal the rest."""
    unspend_all(book)
    if not deal_constrained(book, count, tries):
        return 0
    for place in range(count):
        card = R[HIDDEN + place]
        if not (HAS_HOLDS and ZONE_HAS_HOLDS[S[ZONE + card]]):
            if not find_route(book, S[book + GROUP_OF + card]):
                return 0
            take_identity(book, card)
            spend_route(book)
    if HAS_HOLDS:
        for place in range(count):
            if ZONE_HAS_HOLDS[S[ZONE + R[HIDDEN + place]]] and not could_be_here(R[HIDDEN + place]):
                return 0
    return 1


@rare
def know_again(book: int, place: int, player: int) -> None:
    """Find the card that the player knew to be somewhere in a hand."""
    card = S[BOTTOM + S[ZONE + R[HIDDEN + place]]]
    while card:
        is_free = S[book + GROUP_OF + card] and not S[KNOWN + card] & player
        if is_free and S[KIND + card] == R[LOOSE_KINDS + place]:
            S[KNOWN + card] |= player
            S[LOOSE + card] |= player
            return
        card = S[ABOVE + card]


def redraw_cards(player: int) -> None:
    book = book_of(seat_of(player))
    redraw_orders(player)
    count = gather_hidden(book, player)
    stats = shown_stats()
    deals = 1
    while True:
        tries = min(deals * LEAST_TRIES, MOST_TRIES) if deals < PATIENT_DEALS else LEAST_TRIES
        R[WORK] = 0
        if deal_hidden(book, count, tries) and (deals >= STAT_DEALS or shown_stats() == stats):
            break
        deals += 1
        if deals == EXACT_DEALS:
            blur_book(book)
        if deals == MOST_DEALS:
            fail(NO_SUCH_WORLD)
    if HAS_LOTS:
        redraw_ties(book, player)
    for place in range(count):
        card = R[HIDDEN + place]
        S[KEY + card] = roll(CHANCE_STREAM)
        if listens_in(card, S[ZONE + card]):
            start_listening(card)
        if R[LOOSE_KINDS + place]:
            know_again(book, place, player)


def resample(seed: int, salt: int, goes_on_recalling: int) -> None:
    """A search never redraws a redrawn world, so it does without books there."""
    player = S[DECIDER]
    if not player:
        return
    if not S[RECALLING]:
        fail(NO_SUCH_WORLD)
    seed_streams(seed, salt)
    S[FRESH] = 0
    S[REDRAWS] += HAS_FINDS
    if HAS_SEALS and S[PLANNING]:
        take_back_plans(EVERYONE - player)
        for zone in range(SEATS, ZONE_COUNT):
            S[HANDLED + zone] *= not S[HANDLED + zone] & player
    redraw_numbers(player)
    if HAS_LOTS:
        redraw_lots(player)
    if not goes_on_recalling:
        S[RECALLING] = 0
    if HAS_SECRETS:
        redraw_cards(player)
        # The others' books tell of the true world.
        open_books(EVERYONE & ~player)
