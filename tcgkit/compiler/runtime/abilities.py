"""Activated and triggered abilities, from being offered or heard until they are on the stack."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_NEXT,
    ABILITY_SCRIPT,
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
    NOTHING,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    SITE,
    STACK_SIZE,
    TRAIL_SIZE,
    WAITING_COUNT,
)
from tcgkit.compiler.runtime.choices import offer_play
from tcgkit.compiler.runtime.generated import is_usable, kind_enter, script_enter, script_ready
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.layout import (
    ABILITY_KINDS,
    KEPT_COUNT,
    OFFERED,
    OPTION_ROOM,
    PLAYED,
    SIDES,
    STACK_ROOM,
    WAITING,
    ZONE,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.listeners import first_ability, is_live, listeners_cell, nth_side, use_up
from tcgkit.compiler.runtime.machine import R, S, T, inline
from tcgkit.compiler.runtime.records import count_use
from tcgkit.compiler.runtime.stack import push, resolve_top, write_link
from tcgkit.compiler.runtime.zones import controller, reveal


def is_offered(ability: int, card: int) -> int:
    """Copies in a hand are alike unless they keep state, so one of them stands for all."""
    if KEPT_COUNT or not ZONE_IS_HAND[S[ZONE + card]]:
        return 0
    for option in range(OPTIONS, OPTIONS + min(S[OPTION_COUNT], OPTION_ROOM) * OPTION_WIDTH, OPTION_WIDTH):
        if S[option + OPTION_ABILITY] == ability and S[ZONE + S[option + OPTION_VALUE]] == S[ZONE + card]:
            return 1
    return 0


@inline
def offer_abilities(channel: int, prompt: int, player: int) -> None:
    """Offer a player's abilities of one kind, and those of cards that belong to nobody."""
    seen = 0  # a bit for each ability that is offered, folded into a word, which spares most the search
    for side in range(SIDES - 1):
        node = S[listeners_cell(channel, NOTHING if side else player)]
        while node:
            card = S[node + NODE_CARD]
            ability = S[node + NODE_ABILITY]
            bit = 1 << ((ability * 0x9E3779) >> 12 & 31)
            if is_usable(channel, ability, card, player) and not (seen & bit and is_offered(ability, card)):
                seen |= bit
                offer_play(prompt, card, ability)
            node = S[node + NODE_NEXT]


def activate(ability: int, source: int, player: int) -> None:
    R[OFFERED + source] = 1
    R[PLAYED + source] = 1
    count_use(T[ability + ABILITY_CHANNEL])
    reveal(source, BOTH)
    use_up(ability, source)
    R[SITE] = T[ability + ABILITY_SITE]
    script_enter(ability, source, player, 0, 0, 0)


def activate_kind(channel: int, card: int) -> int:
    """Enter a card's abilities of one kind, wherever it is. Gives whether any could be."""
    player = controller(card) or S[ACTIVE]
    entered = 0
    ability = first_ability(card)
    while ability:
        if T[ability + ABILITY_CHANNEL] == channel and is_usable(channel, ability, card, player):
            activate(ability, card, player)
            entered = 1
        ability = T[ability + ABILITY_NEXT]
    return entered


def commit(ability: int, source: int, player: int, began: int) -> int:
    """With targets chosen and its own costs paid, pay its kind's cost and put an ability on the stack."""
    if T[ability + ABILITY_CHANNEL] < ABILITY_KINDS:
        kind_enter(T[ability + ABILITY_CHANNEL], source, player)
    return push(T[ability + ABILITY_SCRIPT], ability, source, player, began)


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
