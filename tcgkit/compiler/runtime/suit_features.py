"""Features for games of suits, in which the game names a value of a card's enum, as the suit led or trumps.

They say how a card stands to those values and to other cards, so what is learned of one suit holds for all.
A card's first figure is taken for its rank.
"""

from tcgkit.compiler.runtime.feature_cells import FIGURES, OTHER_FIGURES
from tcgkit.compiler.runtime.feature_keys import OF_SUIT, band, is_seen, mark, pair, zone_key
from tcgkit.compiler.runtime.figures import note_figures
from tcgkit.compiler.runtime.generated import named_suits, suit_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    SCRATCH,
    SEATS,
    SIZE,
    TOP,
    ZONE,
    ZONE_COUNT,
    ZONE_HOLDER,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.machine import R, S

OUTRANKING = 256


def rank_of(card: int, viewer: int) -> int:
    note_figures(card, SCRATCH + OTHER_FIGURES, viewer)
    return R[SCRATCH + OTHER_FIGURES]


def suit_count(zone: int, suit: int, rank: int, viewer: int) -> int:
    """How many known cards of a suit a zone has, and how many of those outrank `rank`, as one number."""
    count = 0
    card = S[BOTTOM + zone]
    while card:
        if is_seen(card, viewer) and suit_of(card) == suit:
            count += 1 + OUTRANKING * (rank_of(card, viewer) > rank)
        card = S[ABOVE + card]
    return count


def held_suit_features(at: int, key: int, suit: int, rank: int, viewer: int) -> int:
    """What the viewer's hands hold of a suit."""
    for zone in range(SEATS, ZONE_COUNT):
        if ZONE_HOLDER[zone] == viewer and ZONE_IS_HAND[zone]:
            count = suit_count(zone, suit, rank, viewer)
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
    rank = R[SCRATCH + FIGURES]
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
                gone += suit_count(zone, suit, rank, viewer)
    at = mark(at, key + 1, alone * 2 + over)
    at = mark(at, pair(key + 2, alone * 2 + over), band(rank))
    at = mark(at, key + 3, gone % OUTRANKING)
    return mark(at, pair(key + 4, band(rank)), gone // OUTRANKING)
