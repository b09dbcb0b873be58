"""Whose a zone or a card is, and which card it is.

A zone's number is its place in the ruleset, counted from 1, times the number of seats, plus its seat.
"""

from tcgkit.compiler.runtime.cells import FIRST, NOTHING, SEAT_OF
from tcgkit.compiler.runtime.layout import (
    EVERYONE,
    FACE,
    FIRST_CARD,
    HAS_COPIES,
    KIND,
    ORIGIN,
    SEATS,
    ZONE,
    ZONE_HOLDER,
)
from tcgkit.compiler.runtime.machine import S, inline


@inline
def holder(zone: int) -> int:
    return ZONE_HOLDER[zone]


def owner(thing: int) -> int:
    return ZONE_HOLDER[S[ORIGIN + thing]] if thing >= FIRST_CARD else thing


@inline
def controller(thing: int) -> int:
    return holder(S[ZONE + thing]) or owner(thing)


def face(card: int) -> int:
    """The kind that a card is to the rules: the one that it is a copy of, or else its own."""
    return S[FACE + card] or S[KIND + card] if HAS_COPIES else S[KIND + card]


@inline
def seat_of(player: int) -> int:
    return player - FIRST if SEATS <= 2 else SEAT_OF[player]


def seats_from(viewer: int, player: int) -> int:
    """How many seats to the viewer's left a player sits."""
    return (seat_of(player) - seat_of(viewer)) % SEATS


@inline
def at_most_one(players: int) -> int:
    return players != EVERYONE if SEATS == 2 else not players & (players - 1)


def as_player(thing: int) -> int:
    return thing if thing < FIRST_CARD else NOTHING


def zone_of(player: int, first_zone: int) -> int:
    return first_zone + seat_of(player) if player else 0


@inline
def zone_index(zone: int) -> int:
    """Its place in the ruleset, from 1."""
    return zone >> 1 if SEATS == 2 else zone // SEATS


@inline
def first_seats_zone(zone: int) -> int:
    return zone & ~1 if SEATS == 2 else zone - zone % SEATS
