"""Features for games of suits, in which the game names a value of a card's enum, as the suit led or trumps.

They say how a card stands to those values and to other cards, so what is learned of one suit holds for all.
A card's first figure is taken for its rank.
"""

from tcgkit.compiler.runtime.cells import NOTHING
from tcgkit.compiler.runtime.feature_cells import CHAIN_COUNT, SUIT_CHAINS
from tcgkit.compiler.runtime.feature_keys import OF_SUIT, band, is_close, is_seen, mark, pair, zone_key
from tcgkit.compiler.runtime.figures import figure_of, note_figures
from tcgkit.compiler.runtime.generated import named_suits, suit_of
from tcgkit.compiler.runtime.holders import seat_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    NEXT_OF_SUIT,
    SCRATCH,
    SEATS,
    SIZE,
    SUIT_COUNTS,
    TOP,
    ZONE,
    ZONE_COUNT,
    ZONE_HOLDER,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records, inline
from tcgkit.compiler.runtime.sight import followers

OUTRANKING = 256


@inline
def rank_of(card: int, viewer: int) -> int:
    note_figures(card, viewer)
    return figure_of(card, 0)


def chain_suits(viewer: int) -> None:
    """Link the known cards of each suit, but for those in others' hands, since every option counts them."""
    fill_records(SCRATCH + SUIT_CHAINS, CHAIN_COUNT, NOTHING)
    for zone in range(SEATS, ZONE_COUNT):
        card = S[BOTTOM + zone] if is_close(zone, viewer) else NOTHING
        while card:
            if followers(card) & viewer:
                chain = SUIT_CHAINS + suit_of(card) % CHAIN_COUNT
                R[NEXT_OF_SUIT + card] = R[SCRATCH + chain]
                R[SCRATCH + chain] = card
            card = S[ABOVE + card]


def count_suit(suit: int, rank: int, viewer: int) -> None:
    """For each zone: how many known cards of a suit it has, and how many outrank `rank`, as one number."""
    fill_records(SUIT_COUNTS, ZONE_COUNT, 0)
    card = R[SCRATCH + SUIT_CHAINS + suit % CHAIN_COUNT]
    while card:
        if suit_of(card) == suit:
            R[SUIT_COUNTS + S[ZONE + card]] += 1 + OUTRANKING * (rank_of(card, viewer) > rank)
        card = R[NEXT_OF_SUIT + card]


def held_suit_features(at: int, key: int, suit: int, rank: int, viewer: int) -> int:
    """What the viewer's hands hold of a suit. It leaves the suit counted."""
    count_suit(suit, rank, viewer)
    for zone in range(SEATS + seat_of(viewer), ZONE_COUNT, SEATS):
        if ZONE_IS_HAND[zone]:
            count = R[SUIT_COUNTS + zone]
            at = mark(at, key + zone_key(zone, viewer), count % OUTRANKING)
            at = mark(at, key + zone_key(zone, viewer) + 1, count)
    return at


def known_suit_features(at: int, card: int, key: int, viewer: int) -> int:
    """For a card of the position."""
    named = named_suits(card)
    rank = rank_of(card, viewer)
    if named:
        at = mark(at, pair(key + OF_SUIT, named), band(rank))
    if S[SIZE + S[ZONE + card]] == 1 and not ZONE_HOLDER[S[ZONE + card]]:
        at = held_suit_features(at, pair(key + OF_SUIT, 0), suit_of(card), rank, viewer)
    return at


def offered_suit_features(at: int, card: int, key: int, viewer: int) -> int:
    """For an offered card, whose figures have been noted. Cards that lie alone in the open may be a trick."""
    suit = suit_of(card)
    rank = figure_of(card, 0)
    key = pair(key + OF_SUIT, named_suits(card))
    at = mark(at, key, band(rank))
    at = held_suit_features(at, key, suit, rank, viewer)
    alone = 0
    over = 0
    gone = 0
    for zone in range(SEATS, ZONE_COUNT):
        other = S[TOP + zone]
        if other and other != card and not ZONE_IS_HAND[zone] and is_seen(other, viewer):
            if S[SIZE + zone] == 1:
                order = (suit_of(other) == suit) * (1 + (rank_of(other, viewer) > rank))
                at = mark(at, pair(key, zone_key(zone, viewer)), named_suits(other) * 4 + order)
                alone += 1
                over |= order == 2
            else:
                gone += R[SUIT_COUNTS + zone]
    at = mark(at, key + 1, alone * 2 + over)
    at = mark(at, pair(key + 2, alone * 2 + over), band(rank))
    at = mark(at, key + 3, gone % OUTRANKING)
    return mark(at, pair(key + 4, band(rank)), gone // OUTRANKING)
