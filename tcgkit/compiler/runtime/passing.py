"""Passing whole zones round the table. Each stays together, so nobody loses track of what it holds."""

from tcgkit.compiler.runtime.cells import FACE_DOWN, LOG_MOVE
from tcgkit.compiler.runtime.floating import show_place
from tcgkit.compiler.runtime.holders import zone_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    FACE_DOWN_STATE,
    LOOSE,
    LOOSE_IN,
    PASSING,
    PLAYERS_AMONG,
    SEATS,
    SIZE,
    STIRRED,
    ZONE,
)
from tcgkit.compiler.runtime.machine import R, S
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.seating import left_among, still_in
from tcgkit.compiler.runtime.sight import show
from tcgkit.compiler.runtime.zones import arrive, leave, seers


def pass_round(first_zone: int, steps: int) -> None:
    """Each player's cards in a zone go so many players to the left, all at once."""
    steps %= PLAYERS_AMONG[still_in()]
    for seat in range(SEATS):
        R[PASSING + seat] = S[SIZE + first_zone + seat] if steps and still_in() >> seat & 1 else 0
        card = S[BOTTOM + first_zone + seat]
        for _ in range(R[PASSING + seat]):
            viewers = seers(passed_to(first_zone, seat, steps), FACE_DOWN * S[FACE_DOWN_STATE + card])
            show(card, viewers)
            show_place(card, viewers)
            card = S[ABOVE + card]
    for seat in range(SEATS):
        for _ in range(R[PASSING + seat]):
            pass_card(S[BOTTOM + first_zone + seat], passed_to(first_zone, seat, steps))


def passed_to(first_zone: int, seat: int, steps: int) -> int:
    player = 1 << seat
    for _ in range(steps):
        player = left_among(still_in(), player)
    return zone_of(player, first_zone)


def pass_card(card: int, zone: int) -> None:
    source = S[ZONE + card]
    how = FACE_DOWN * S[FACE_DOWN_STATE + card]
    loose = S[LOOSE + card]
    leave(card)
    arrive(card, zone, 0, how)
    S[LOOSE_IN + zone] |= loose
    # The log goes in the true order, so it doesn't name the card to those who can't tell where it lies.
    S[LOOSE + card] = loose | S[STIRRED + card]
    note(LOG_MOVE, card, source, zone, 0)
    S[LOOSE + card] = loose
