"""Who sits where, and who takes part. A set of players is a mask of their numbers."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    CARDS_FROM,
    NOTHING,
    OUT,
    RANKS,
    REVERSED,
    SEAT_COUNT,
    SIDE_COUNT,
    TEAM,
)
from tcgkit.compiler.runtime.generated import sits_out
from tcgkit.compiler.runtime.holders import seat_of
from tcgkit.compiler.runtime.layout import (
    CAPTAINS,
    EVERYONE,
    FIRST_CARD,
    HAS_EXITS,
    HAS_REVERSALS,
    HAS_SITTING_OUT,
    IS_DUEL,
    LAST_AMONG,
    PLAYERS_AMONG,
    SEATS,
    SIDES,
    TEAM_OF,
)
from tcgkit.compiler.runtime.machine import S, inline


@inline
def still_in() -> int:
    return EVERYONE & ~S[OUT] if HAS_EXITS else EVERYONE


@inline
def taking_part() -> int:
    """Those who are in the game and don't sit out."""
    players = still_in()
    if HAS_SITTING_OUT:
        for seat in range(SEATS):
            if players >> seat & 1 and sits_out(1 << seat):
                players -= 1 << seat
    return players


@inline
def has_say(player: int) -> int:
    return still_in() & player and not sits_out(player) if HAS_EXITS or HAS_SITTING_OUT else 1


@inline
def left_among(players: int, player: int) -> int:
    """The nearest of some players on a player's left, which may be all the way round."""
    later = players & -2 * player or players
    return later & -later if player else NOTHING


@inline
def right_among(players: int, player: int) -> int:
    return LAST_AMONG[players & (player - 1) or players] if player else NOTHING


@inline
def is_reversed() -> int:
    return HAS_REVERSALS and S[REVERSED]


@inline
def next_among(players: int, player: int) -> int:
    return right_among(players, player) if is_reversed() else left_among(players, player)


def previous_among(players: int, player: int) -> int:
    return left_among(players, player) if is_reversed() else right_among(players, player)


@inline
def first_among(players: int, player: int) -> int:
    """The player, or else the next of these in the direction of play."""
    return players & player or (players if SEATS <= 2 else next_among(players, player))


@inline
def player_after(player: int) -> int:
    """Who has the next say."""
    return EVERYONE - player if IS_DUEL else next_among(taking_part(), player)


@inline
def nth_player(count: int) -> int:
    """Round the table from the active player, with those who are out. After them all comes nobody."""
    if SEATS == 2:
        return S[ACTIVE] if count == 0 else EVERYONE - S[ACTIVE] if count == 1 else NOTHING
    seat = seat_of(S[ACTIVE]) + (SEATS - count if is_reversed() else count)
    return 1 << seat % SEATS if count < SEATS else NOTHING


def others_of(player: int) -> int:
    return EVERYONE - player if player else NOTHING


def partner_of(player: int) -> int:
    return left_among(TEAM_OF[player] - player, player)


def seat_number(player: int) -> int:
    return seat_of(player) + 1 if player else 0


def place_of(player: int) -> int:
    return S[RANKS + seat_of(player)] if player else 0


def sides_of(players: int) -> int:
    """These players with their teammates."""
    sides = players
    for seat in range(SEATS if SIDES < SEATS else 0):
        if players >> seat & 1:
            sides |= TEAM_OF[1 << seat]
    return sides


def count_sides(players: int) -> int:
    return PLAYERS_AMONG[sides_of(players) & CAPTAINS]


@inline
def describe_table() -> None:
    S[SEAT_COUNT] = SEATS
    S[SIDE_COUNT] = SIDES
    S[CARDS_FROM] = FIRST_CARD
    for seat in range(SEATS):
        S[TEAM + seat] = TEAM_OF[1 << seat]
