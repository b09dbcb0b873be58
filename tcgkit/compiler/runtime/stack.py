"""The stack of effects."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_SITE,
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
    SITE,
    STACK_SIZE,
    TRAIL_SIZE,
)
from tcgkit.compiler.runtime.generated import kind_after, run_effect, was_void
from tcgkit.compiler.runtime.guards import ascend, descend, fail, tick
from tcgkit.compiler.runtime.holders import face
from tcgkit.compiler.runtime.layout import (
    ABILITY_KINDS,
    HAS_REPLACEMENTS,
    HAS_VOID,
    REPLACING_COUNT,
    REPLACING_FLOOR,
    STACK,
    STACK_ROOM,
    UNMOVED_BY_STACK,
)
from tcgkit.compiler.runtime.machine import R, S, T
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


def cancel(link: int) -> None:
    """What the ability's kind does afterwards still happens."""
    S[link + LINK_EFFECT] = CANCELLED
    note(LOG_NEGATE, S[link + LINK_SOURCE], 0, 0, 0)


def negate() -> None:
    if S[STACK_SIZE]:
        cancel(top_link())


def announce(ability: int, source: int, player: int) -> None:
    kind = face(source)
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
    replacing = S[REPLACING_FLOOR] if HAS_REPLACEMENTS else 0
    if HAS_REPLACEMENTS:
        S[REPLACING_FLOOR] = S[REPLACING_COUNT]
    descend()
    tick()
    if ability and S[link + LINK_EFFECT] != CANCELLED:
        if HAS_VOID and was_void(ability, source, player):
            cancel(link)
        else:
            announce(ability, source, player)
    run_effect(link)
    if ability and T[ability + ABILITY_CHANNEL] < ABILITY_KINDS:
        kind_after(T[ability + ABILITY_CHANNEL], source, player)
    ascend()
    S[FLOOR] = floor
    if HAS_REPLACEMENTS:
        S[REPLACING_FLOOR] = replacing
