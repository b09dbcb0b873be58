"""Triggered abilities, from hearing an event until they are on the stack."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_NEXT,
    ABILITY_SITE,
    ABILITY_ZONES,
    ACTIVE,
    BOTH,
    DRAINING,
    FIRST_CARD,
    LINK_ABILITY,
    LINK_PLAYER,
    LINK_SOURCE,
    LINK_VALUES,
    LINK_WIDTH,
    NO_ROOM_ON_STACK,
    NODE_ABILITY,
    NODE_CARD,
    NODE_NEXT,
    SITE,
    STACK_SIZE,
    TRAIL_SIZE,
    WAITING_COUNT,
)
from tcgkit.compiler.runtime.generated import script_enter, script_ready
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.holders import controller
from tcgkit.compiler.runtime.layout import SIDES, STACK_ROOM, WAITING
from tcgkit.compiler.runtime.listeners import first_ability, is_live, listeners_cell, nth_side, use_up
from tcgkit.compiler.runtime.machine import R, S, T
from tcgkit.compiler.runtime.stack import resolve_top, write_link
from tcgkit.compiler.runtime.zones import reveal


def hear(ability: int, source: int, a: int, b: int, c: int) -> None:
    player = controller(source) or S[ACTIVE]
    if is_live(ability, source, player) and script_ready(ability, source, player, a, b, c):
        if S[WAITING_COUNT] >= STACK_ROOM:
            fail(NO_ROOM_ON_STACK)
        use_up(ability, source)
        reveal(source, BOTH)
        link = WAITING + S[WAITING_COUNT] * LINK_WIDTH
        S[WAITING_COUNT] += 1
        write_link(link, 0, ability, source, player, 0)
        S[link + LINK_VALUES] = a
        S[link + LINK_VALUES + 1] = b
        S[link + LINK_VALUES + 2] = c


def tell_card(channel: int, card: int, b: int, c: int) -> None:
    """A card hears of an event about itself wherever it is, so those abilities are in no list."""
    ability = first_ability(card) if card >= FIRST_CARD else 0
    while ability:
        if T[ability + ABILITY_CHANNEL] == channel and not T[ability + ABILITY_ZONES]:
            hear(ability, card, card, b, c)
        ability = T[ability + ABILITY_NEXT]


def tell_listeners(channel: int, a: int, b: int, c: int) -> None:
    for side in range(SIDES):
        node = S[listeners_cell(channel, nth_side(side))]
        while node:
            hear(S[node + NODE_ABILITY], S[node + NODE_CARD], a, b, c)
            node = S[node + NODE_NEXT]


def enter_next_trigger() -> None:
    """The active player's triggers go first, and each player's in the order that they happened."""
    end = WAITING + S[WAITING_COUNT] * LINK_WIDTH
    link = WAITING
    while link < end and S[link + LINK_PLAYER] != S[ACTIVE]:
        link += LINK_WIDTH
    if link == end:
        link = WAITING
    ability = S[link + LINK_ABILITY]
    source = S[link + LINK_SOURCE]
    player = S[link + LINK_PLAYER]
    a = S[link + LINK_VALUES]
    b = S[link + LINK_VALUES + 1]
    c = S[link + LINK_VALUES + 2]
    for cell in range(link, end - LINK_WIDTH):
        S[cell] = S[cell + LINK_WIDTH]
    S[WAITING_COUNT] -= 1
    S[TRAIL_SIZE] = 0
    R[SITE] = T[ability + ABILITY_SITE]
    script_enter(ability, source, player, a, b, c)


def run_triggers() -> None:
    """Without a stack, triggers resolve at once.

    Those that they set off wait their turn, so a loop stays flat.
    """
    if S[DRAINING]:
        return
    S[DRAINING] = 1
    while S[WAITING_COUNT]:
        height = S[STACK_SIZE]
        enter_next_trigger()
        while S[STACK_SIZE] > height:
            resolve_top()
    S[DRAINING] = 0
