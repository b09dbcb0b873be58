"""Simultaneous choices.

Each player plans in turn; what they would do is sealed, and done once all have planned.
"""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    CLOCK,
    LINK_LENGTH,
    LINK_PLAYER,
    LINK_ROOM,
    LINK_VALUES,
    LINK_WIDTH,
    NO_ROOM_ON_STACK,
    NOTHING,
    PLANNED,
    PLANNING,
    SEALED_BASE,
    SEALED_COUNT,
    TRAIL_SIZE,
)
from tcgkit.compiler.runtime.generated import run_effect
from tcgkit.compiler.runtime.guards import ascend, descend, fail
from tcgkit.compiler.runtime.holders import seat_of
from tcgkit.compiler.runtime.layout import SEALED, SEALED_ROOM, SEATS
from tcgkit.compiler.runtime.machine import S, fill
from tcgkit.compiler.runtime.seating import first_among, nth_player, taking_part
from tcgkit.compiler.runtime.sight import show_planned_picks
from tcgkit.compiler.runtime.stack import write_link


def start_planning() -> int:
    S[PLANNED] = 0
    S[PLANNING] = 1
    S[SEALED_BASE] = S[SEALED_COUNT]
    return S[SEALED_BASE]


def next_planner() -> int:
    player = first_among(taking_part() & ~S[PLANNED], S[ACTIVE])
    if not player:
        return NOTHING
    S[PLANNED] |= player
    S[TRAIL_SIZE] = 0
    return player


def seal(effect: int, ability: int, source: int, player: int) -> int:
    if S[SEALED_COUNT] >= SEALED_ROOM:
        fail(NO_ROOM_ON_STACK)
    link = SEALED + S[SEALED_COUNT] * LINK_WIDTH
    S[SEALED_COUNT] += 1
    write_link(link, effect, ability, source, player, S[CLOCK])
    return link


def seal_list(player: int) -> int:
    """Start a list for a sealed effect. It takes links without an effect, so it goes where its plan goes."""
    items = seal(0, 0, NOTHING, player)
    S[items + LINK_LENGTH] = 0
    return items


def sealed_cell(items: int, index: int) -> int:
    return items + index // LINK_ROOM * LINK_WIDTH + LINK_VALUES + index % LINK_ROOM


def seal_item(items: int, value: int) -> None:
    length = S[items + LINK_LENGTH]
    if length and not length % LINK_ROOM:
        seal_list(S[items + LINK_PLAYER])
    S[sealed_cell(items, length)] = value
    S[items + LINK_LENGTH] = length + 1


def unseal(base: int) -> None:
    S[PLANNING] = 0
    show_planned_picks()
    end = S[SEALED_COUNT]
    descend()
    # Round the table from the active player, even if some had to plan again. The order is taken first, since
    # what is sealed may reverse it.
    order = 0
    for count in range(SEATS):
        order |= seat_of(nth_player(count)) << 3 * count
    for count in range(SEATS):
        for index in range(base, end):
            if S[SEALED + index * LINK_WIDTH + LINK_PLAYER] == 1 << (order >> 3 * count & 7):
                run_effect(SEALED + index * LINK_WIDTH)
    ascend()
    S[SEALED_COUNT] = base


def take_back_plans(players: int) -> None:
    """Forget what some players have sealed, so that they plan again after the one who is planning now."""
    S[PLANNED] &= ~players
    kept = S[SEALED_BASE]
    for index in range(S[SEALED_BASE], S[SEALED_COUNT]):
        link = SEALED + index * LINK_WIDTH
        if not S[link + LINK_PLAYER] & players:
            for offset in range(LINK_WIDTH):
                S[SEALED + kept * LINK_WIDTH + offset] = S[link + offset]
            kept += 1
    fill(SEALED + kept * LINK_WIDTH, (S[SEALED_COUNT] - kept) * LINK_WIDTH, 0)
    S[SEALED_COUNT] = kept
