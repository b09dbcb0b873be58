"""The stack of effects, and the response window around it."""

from tcgkit.compiler.runtime.abilities import enter_next_trigger
from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_SITE,
    ACTIVE,
    BOTH,
    EARLIER_KIND,
    FLOOR,
    FRESH,
    LAST_KIND,
    LINK_ABILITY,
    LINK_BEGAN,
    LINK_EFFECT,
    LINK_PLAYER,
    LINK_SOURCE,
    LINK_WIDTH,
    LOG_NEGATE,
    LOG_RESOLVE,
    NO_ROOM_ON_STACK,
    OPTION_COUNT,
    PASS,
    RESPONSE,
    SITE,
    STACK_SIZE,
    STEPWISE,
    TRAIL_SIZE,
    WAITING_COUNT,
)
from tcgkit.compiler.runtime.choices import ask_action, chosen_action, offer
from tcgkit.compiler.runtime.generated import (
    check,
    has_no_response,
    is_stacking,
    kind_after,
    offer_responses,
    perform,
    run_effect,
)
from tcgkit.compiler.runtime.guards import ascend, descend, fail, tick
from tcgkit.compiler.runtime.layout import (
    ABILITY_KINDS,
    HAS_RESPONSES,
    HAS_STACK,
    KIND,
    OPPONENT_FIRST,
    RESOLVE_ALL,
    STACK,
    STACK_ROOM,
    UNMOVED_BY_STACK,
)
from tcgkit.compiler.runtime.machine import R, S, T, inline
from tcgkit.compiler.runtime.records import note

CANCELLED = -1


def write_link(link: int, effect: int, ability: int, source: int, player: int, began: int) -> None:
    S[link + LINK_EFFECT] = effect
    S[link + LINK_ABILITY] = ability
    S[link + LINK_SOURCE] = source
    S[link + LINK_PLAYER] = player
    S[link + LINK_BEGAN] = began


def push(effect: int, ability: int, source: int, player: int, began: int) -> int:
    """Add a link, whose values the caller then writes."""
    if S[STACK_SIZE] >= STACK_ROOM:
        fail(NO_ROOM_ON_STACK)
    link = STACK + S[STACK_SIZE] * LINK_WIDTH
    S[STACK_SIZE] += 1
    S[FRESH] &= UNMOVED_BY_STACK
    write_link(link, effect, ability, source, player, began)
    return link


def top_link() -> int:
    return STACK + (S[STACK_SIZE] - 1) * LINK_WIDTH


def negate() -> None:
    """Cancel the effect on top of the stack. What its kind does afterwards still happens."""
    if S[STACK_SIZE]:
        S[top_link() + LINK_EFFECT] = CANCELLED
        note(LOG_NEGATE, S[top_link() + LINK_SOURCE], 0, 0, 0)


def announce(ability: int, source: int, player: int) -> None:
    kind = S[KIND + source]
    if kind != S[LAST_KIND]:
        S[EARLIER_KIND] = S[LAST_KIND]
        S[LAST_KIND] = kind
    R[SITE] = T[ability + ABILITY_SITE]
    note(LOG_RESOLVE, source, ability, player, 0)


def resolve_top() -> None:
    link = top_link()
    ability = S[link + LINK_ABILITY]
    source = S[link + LINK_SOURCE]
    player = S[link + LINK_PLAYER]
    floor = S[FLOOR]
    S[STACK_SIZE] -= 1
    S[FRESH] &= UNMOVED_BY_STACK
    S[FLOOR] = S[STACK_SIZE]
    S[TRAIL_SIZE] = 0
    descend()
    tick()
    if ability and S[link + LINK_EFFECT] != CANCELLED:
        announce(ability, source, player)
    run_effect(link)
    if ability and T[ability + ABILITY_CHANNEL] < ABILITY_KINDS:
        kind_after(T[ability + ABILITY_CHANNEL], source, player)
    ascend()
    S[FLOOR] = floor


@inline
def responds(player: int) -> int:
    return (not has_no_response(player) or R[STEPWISE]) and ask_response(player)


def ask_response(player: int) -> int:
    S[OPTION_COUNT] = 0
    offer(PASS, 0, 0)
    offer_responses(player)
    option = chosen_action(ask_action(player, RESPONSE), player)
    if option:
        perform(option, player)
    return option


def window() -> int:
    """Give each player in turn the chance to respond. Gives whether one did."""
    player = S[ACTIVE]
    if OPPONENT_FIRST:
        player = BOTH - (S[top_link() + LINK_PLAYER] if S[STACK_SIZE] > S[FLOOR] else player)
    return responds(player) or responds(BOTH - player)


@inline
def resolve() -> None:
    """Apply the checks, and resolve all that has been entered or triggered since the current effect began."""
    check()
    if HAS_STACK and (S[WAITING_COUNT] or S[STACK_SIZE] > S[FLOOR]):
        resolve_waiting()


def resolve_waiting() -> None:
    while S[WAITING_COUNT] or S[STACK_SIZE] > S[FLOOR]:
        if not (HAS_RESPONSES and is_stacking()):
            if S[STACK_SIZE] <= S[FLOOR]:
                enter_next_trigger()
            if S[STACK_SIZE] > S[FLOOR]:
                resolve_top()
        elif S[WAITING_COUNT]:
            enter_next_trigger()
        elif not window():
            resolve_top()
            while RESOLVE_ALL and S[STACK_SIZE] > S[FLOOR]:
                check()
                resolve_top()
        check()


def respond() -> None:
    """Open a window even if the stack is empty."""
    resolve()
    while HAS_RESPONSES and window():
        resolve()
        if RESOLVE_ALL:
            return
