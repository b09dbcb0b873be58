"""Whose turn comes next: play goes round the table, unless the rules skip, add, hand on or reverse turns."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    FRESH,
    LOG_EXTRA_TURN,
    LOG_REVERSE,
    LOG_SKIP,
    NOTHING,
    REVERSED,
    SITE,
    TOO_MANY_TURNS,
    TURN,
)
from tcgkit.compiler.runtime.guards import cap, work
from tcgkit.compiler.runtime.layout import (
    EVERYONE,
    EXTRA_TURNS,
    HANDED_TO,
    HAS_OWED_TURNS,
    HAS_SITTING_OUT,
    HAS_TURN_ORDER,
    IS_DUEL,
    ROUND_AT,
    SEATS,
    SKIPS,
    TURN_LIMIT,
    UNMOVED_BY_TURN,
)
from tcgkit.compiler.runtime.machine import R, S, inline
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.seating import first_among, next_among, still_in, taking_part


def hand_turn(player: int) -> None:
    if player:
        S[HANDED_TO] = player


def add_turn(player: int) -> None:
    if player:
        S[EXTRA_TURNS + player] += 1


def skip_turn(player: int) -> None:
    if player:
        S[SKIPS + player] += 1


def reverse_turns() -> None:
    S[REVERSED] ^= 1
    S[FRESH] = 0
    note(LOG_REVERSE, NOTHING, S[REVERSED], 0, 0)


def owed_turns() -> int:
    """The players who have an extra turn to come."""
    players = 0
    for seat in range(SEATS):
        if S[EXTRA_TURNS + (1 << seat)]:
            players |= 1 << seat
    return players


def take_next_turn(players: int) -> int:
    """Extra turns come first, and leave the round where it was. A skip uses up a turn of either sort."""
    while True:
        work(1, R[SITE])
        player = first_among(owed_turns(), S[ACTIVE]) if HAS_OWED_TURNS else NOTHING
        is_extra = player != NOTHING
        if is_extra:
            S[EXTRA_TURNS + player] -= 1
        else:
            player = S[HANDED_TO] or next_among(EVERYONE, S[ROUND_AT])
            S[ROUND_AT] = player
            S[HANDED_TO] = NOTHING
        if HAS_OWED_TURNS and players & player and S[SKIPS + player]:
            S[SKIPS + player] -= 1
            note(LOG_SKIP, player, 0, 0, 0)
        elif players & player:
            if is_extra:
                note(LOG_EXTRA_TURN, player, 0, 0, 0)
            return player


def turn_takers() -> int:
    """If all sit out the turns still go round, since a step may bring them back."""
    if HAS_SITTING_OUT:
        S[FRESH] &= UNMOVED_BY_TURN
    return taking_part() or still_in()


def has_begun() -> int:
    return S[TURN] > 0


@inline
def first_turn() -> None:
    S[TURN] = 1
    S[FRESH] = 0  # for what depends on `has_begun`
    if HAS_TURN_ORDER:
        S[HANDED_TO] = S[HANDED_TO] or S[ACTIVE]
        S[ACTIVE] = take_next_turn(turn_takers())
    elif HAS_SITTING_OUT:
        S[ACTIVE] = first_among(turn_takers(), S[ACTIVE])


@inline
def pass_turn() -> None:
    if S[TURN] >= TURN_LIMIT:
        cap(TOO_MANY_TURNS)
    S[TURN] += 1
    if HAS_TURN_ORDER:
        S[ACTIVE] = take_next_turn(turn_takers())
    else:
        S[ACTIVE] = EVERYONE - S[ACTIVE] if IS_DUEL else next_among(turn_takers(), S[ACTIVE])
