"""Simultaneous choices.

Each player plans in turn; what they would do is sealed, and done once both have planned.
"""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    BOTH,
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
from tcgkit.compiler.runtime.layout import SEALED, SEALED_ROOM
from tcgkit.compiler.runtime.machine import S, fill
from tcgkit.compiler.runtime.sight import show_planned_picks
from tcgkit.compiler.runtime.stack import write_link


def start_planning() -> int:
    S[PLANNED] = 0
    S[PLANNING] = 1
    S[SEALED_BASE] = S[SEALED_COUNT]
    return S[SEALED_BASE]


def next_planner() -> int:
    player = BOTH - S[ACTIVE] if S[PLANNED] & S[ACTIVE] else S[ACTIVE]
    if S[PLANNED] & player:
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
    # Each player's links lie together. The active player's go first, even if they had to plan again.
    index = base
    while index < end and S[SEALED + index * LINK_WIDTH + LINK_PLAYER] != S[ACTIVE]:
        index += 1
    for _ in range(end - base):
        index = index if index < end else base
        run_effect(SEALED + index * LINK_WIDTH)
        index += 1
    ascend()
    S[SEALED_COUNT] = base


def take_back_plan(player: int) -> None:
    """Forget what a player has sealed, so that they plan again after the one who is planning now."""
    S[PLANNED] &= ~player
    kept = S[SEALED_BASE]
    for index in range(S[SEALED_BASE], S[SEALED_COUNT]):
        link = SEALED + index * LINK_WIDTH
        if S[link + LINK_PLAYER] != player:
            for offset in range(LINK_WIDTH):
                S[SEALED + kept * LINK_WIDTH + offset] = S[link + offset]
            kept += 1
    fill(SEALED + kept * LINK_WIDTH, (S[SEALED_COUNT] - kept) * LINK_WIDTH, 0)
    S[SEALED_COUNT] = kept
