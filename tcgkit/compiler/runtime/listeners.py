"""The abilities that are live, in one list for each channel and player, so that an event costs its
listeners.

A channel is a kind of activated ability, an event, a stat with standing modifiers or a verb with
replacements.
"""

from tcgkit.compiler.runtime.cells import (
    ABILITY_BIT,
    ABILITY_CHANNEL,
    ABILITY_COUNTER,
    ABILITY_NEXT,
    ABILITY_ONCE,
    ABILITY_ZONES,
    ACTIVE,
    FREE_NODE,
    NO_ROOM_FOR_ABILITIES,
    NODE_ABILITY,
    NODE_CARD,
    NODE_NEXT,
    NODE_WIDTH,
    NODES_MADE,
    OUT,
    SITE,
)
from tcgkit.compiler.runtime.generated import is_void, script_amount
from tcgkit.compiler.runtime.guards import ascend, descend, fail, work
from tcgkit.compiler.runtime.holders import controller, face, zone_index
from tcgkit.compiler.runtime.layout import (
    FIRST_CARD,
    GRANTED_BITS,
    HAS_COMMON_LISTENERS,
    HAS_EXITS,
    HAS_LISTENERS,
    HAS_ONCE,
    HAS_VOID,
    KIND_ABILITY,
    KIND_ZONES,
    LISTENERS,
    NEVER_USED,
    NODE_ROOM,
    NODES,
    SEATS,
    THINGS,
    ZONE,
)
from tcgkit.compiler.runtime.machine import R, S, T, inline
from tcgkit.compiler.runtime.records import count_use


def first_ability(thing: int) -> int:
    return T[KIND_ABILITY + face(thing)]


def has_own_ability(card: int, channel: int) -> int:
    """Whether a card has an ability on a channel, other than by a keyword that can come and go."""
    ability = first_ability(card)
    while ability and (T[ability + ABILITY_CHANNEL] != channel or T[ability + ABILITY_BIT] & GRANTED_BITS):
        ability = T[ability + ABILITY_NEXT]
    return ability != 0


def listeners_cell(channel: int, player: int) -> int:
    return LISTENERS + channel * FIRST_CARD + player


def listens_in(card: int, zone: int) -> int:
    return HAS_LISTENERS and (T[KIND_ZONES + face(card)] >> zone_index(zone)) & 1


def listens_here(ability: int, thing: int) -> int:
    return (T[ability + ABILITY_ZONES] >> zone_index(S[ZONE + thing])) & 1


@inline
def add_listener(link: int, thing: int, ability: int) -> None:
    """Add to the end of the list whose first node is in the cell `link`."""
    node = S[FREE_NODE]
    if node:
        S[FREE_NODE] = S[node + NODE_NEXT]
    else:
        if S[NODES_MADE] >= NODE_ROOM:
            fail(NO_ROOM_FOR_ABILITIES)
        node = NODES + S[NODES_MADE] * NODE_WIDTH
        S[NODES_MADE] += 1
    S[node + NODE_CARD] = thing
    S[node + NODE_ABILITY] = ability
    S[node + NODE_NEXT] = 0
    while S[link]:
        link = S[link] + NODE_NEXT
    S[link] = node


@inline
def drop_listener(link: int) -> None:
    node = S[link]
    S[link] = S[node + NODE_NEXT]
    S[node + NODE_NEXT] = S[FREE_NODE]
    S[FREE_NODE] = node


def start_listening(thing: int) -> None:
    ability = first_ability(thing)
    while ability:
        if listens_here(ability, thing):
            add_listener(listeners_cell(T[ability + ABILITY_CHANNEL], controller(thing)), thing, ability)
        ability = T[ability + ABILITY_NEXT]


def stop_listening(thing: int) -> None:
    ability = first_ability(thing)
    while ability:
        if listens_here(ability, thing):
            link = listeners_cell(T[ability + ABILITY_CHANNEL], controller(thing))
            while S[S[link] + NODE_CARD] != thing:
                link = S[link] + NODE_NEXT
            drop_listener(link)
        ability = T[ability + ABILITY_NEXT]


@inline
def is_live(ability: int, source: int, player: int) -> int:
    """Not void, not used up, and not of a player who is out."""
    if is_spent(ability, source) or is_abandoned(source):
        return 0
    return not (HAS_VOID and is_void(ability, source, player))


@inline
def is_spent(ability: int, source: int) -> int:
    return HAS_ONCE and S[once_cell(ability, source)] & T[ability + ABILITY_BIT]


@inline
def is_abandoned(source: int) -> int:
    return HAS_EXITS and S[OUT] & controller(source)


def once_cell(ability: int, source: int) -> int:
    return NEVER_USED + T[ability + ABILITY_ONCE] * THINGS + source


def use_up(ability: int, source: int) -> None:
    count_use(T[ability + ABILITY_COUNTER])
    if HAS_ONCE and T[ability + ABILITY_ONCE]:
        S[once_cell(ability, source)] |= T[ability + ABILITY_BIT]


@inline
def is_heard(channel: int) -> int:
    heard = HAS_COMMON_LISTENERS
    for seat in range(SEATS):
        heard |= S[listeners_cell(channel, 1 << seat)]
    return heard


@inline
def standing_of(channel: int, player: int, target: int) -> int:
    total = 0
    node = S[listeners_cell(channel, player)]
    while node:
        ability = S[node + NODE_ABILITY]
        source = S[node + NODE_CARD]
        amount = script_amount(channel, ability, source, player or S[ACTIVE], target)
        if amount:  # noqa: SIM102 (most are 0, so the other test is better left out than run with it)
            if is_live(ability, source, player or S[ACTIVE]):
                count_use(T[ability + ABILITY_COUNTER])
                total += amount
        node = S[node + NODE_NEXT]
    return total


@inline
def standing_bonus(channel: int, target: int, nests: int) -> int:
    """What the standing modifiers of one stat add to it. It `nests` if they can read modified stats."""
    if nests:
        descend()
        work(1, R[SITE])
    total = 0
    for count in range(1 - HAS_COMMON_LISTENERS, SEATS + 1):
        total += standing_of(channel, 1 << count >> 1, target)
    if nests:
        ascend()
    return total
