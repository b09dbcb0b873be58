"""Triggered abilities, from hearing an event until they are on the stack."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_NEXT,
    ABILITY_SITE,
    ABILITY_ZONES,
    ACTIVE,
    FLOOR,
    LINK_ABILITY,
    LINK_BATCH,
    LINK_PLAYER,
    LINK_SOURCE,
    LINK_VALUES,
    LINK_WIDTH,
    NO_ROOM_ON_STACK,
    NODE_ABILITY,
    NODE_CARD,
    NODE_NEXT,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_VALUE,
    SITE,
    STACK_SIZE,
    TRAIL_SIZE,
    WAITING_COUNT,
    WAITING_FLOOR,
)
from tcgkit.compiler.runtime.choices import chosen_ability, offer
from tcgkit.compiler.runtime.generated import last_face, script_enter, script_ready
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.holders import controller
from tcgkit.compiler.runtime.layout import (
    EVERYONE,
    FIRST_CARD,
    HAS_COMMON_LISTENERS,
    HAS_COPIES,
    HAS_MOMENTS,
    HAS_RESPONSES,
    HAS_TRIGGERS,
    KIND,
    KIND_ABILITY,
    PARTED,
    SEATS,
    TRIGGER_PROMPT,
    WAITING,
    WAITING_ROOM,
)
from tcgkit.compiler.runtime.listeners import listeners_cell, use_up
from tcgkit.compiler.runtime.machine import R, S, T, inline
from tcgkit.compiler.runtime.moments import can_hear, in_moment, moved_for_earlier_item
from tcgkit.compiler.runtime.seating import nth_player
from tcgkit.compiler.runtime.sight import reveal
from tcgkit.compiler.runtime.stack import resolve_top, write_link


def hear(ability: int, source: int, player: int, a: int, b: int, c: int) -> None:
    if can_hear(ability, source, player) and script_ready(ability, source, player, a, b, c):
        if S[WAITING_COUNT] >= WAITING_ROOM:
            fail(NO_ROOM_ON_STACK)
        use_up(ability, source)
        reveal(source, EVERYONE)
        link = WAITING + S[WAITING_COUNT] * LINK_WIDTH
        S[WAITING_COUNT] += 1
        write_link(link, 0, ability, source, player, S[WAITING_FLOOR])
        S[link + LINK_VALUES] = a
        S[link + LINK_VALUES + 1] = b
        S[link + LINK_VALUES + 2] = c


def tell_card(channel: int, card: int, b: int, c: int) -> None:
    """A card hears of an event about itself wherever it is, so those abilities are in no list."""
    kind = last_face(card) if HAS_COPIES else S[KIND + card]
    ability = T[KIND_ABILITY + kind] if card >= FIRST_CARD else 0
    while ability:
        if T[ability + ABILITY_CHANNEL] == channel and not T[ability + ABILITY_ZONES]:
            hear(ability, card, controller(card) or S[ACTIVE], card, b, c)
        ability = T[ability + ABILITY_NEXT]


def tell_listeners(channel: int, a: int, b: int, c: int) -> None:
    """In a moment, each item's events are heard by those who would hear them if it came first."""
    for count in range(SEATS + HAS_COMMON_LISTENERS):
        player = nth_player(count)
        node = S[listeners_cell(channel, player)]
        while node:
            if not moved_for_earlier_item(S[node + NODE_CARD]):
                hear(S[node + NODE_ABILITY], S[node + NODE_CARD], player or S[ACTIVE], a, b, c)
            node = S[node + NODE_NEXT]
        node = S[PARTED + player] if HAS_MOMENTS else 0
        while node:
            ability = S[node + NODE_ABILITY]
            if T[ability + ABILITY_CHANNEL] == channel and moved_for_earlier_item(S[node + NODE_CARD]):
                hear(ability, S[node + NODE_CARD], player or S[ACTIVE], a, b, c)
            node = S[node + NODE_NEXT]


def next_trigger(end: int) -> int:
    """The latest triggers go first. They go round the table, each player's as they happened."""
    start = WAITING if HAS_RESPONSES else WAITING + S[end - LINK_WIDTH + LINK_BATCH] * LINK_WIDTH
    link = end
    for count in range(SEATS - 1):
        if link == end:
            link = start
            while link < end and S[link + LINK_PLAYER] != nth_player(count):
                link += LINK_WIDTH
    link = link if link < end else start
    return choose_trigger(link, end) if TRIGGER_PROMPT else link


def earliest_like(link: int, source: int, ability: int) -> int:
    while S[link + LINK_SOURCE] != source or S[link + LINK_ABILITY] != ability:
        link += LINK_WIDTH
    return link


def choose_trigger(first: int, end: int) -> int:
    """A player picks among their triggers. An ability that waits several times is one option."""
    player = S[first + LINK_PLAYER]
    S[OPTION_COUNT] = 0
    for link in range(first, end, LINK_WIDTH):
        source = S[link + LINK_SOURCE]
        ability = S[link + LINK_ABILITY]
        if S[link + LINK_PLAYER] == player and earliest_like(first, source, ability) == link:
            offer(TRIGGER_PROMPT, source, ability)
    option = chosen_ability(player, TRIGGER_PROMPT)
    return earliest_like(first, S[option + OPTION_VALUE], S[option + OPTION_ABILITY])


def enter_next_trigger() -> None:
    end = WAITING + S[WAITING_COUNT] * LINK_WIDTH
    link = next_trigger(end)
    ability = S[link + LINK_ABILITY]
    source = S[link + LINK_SOURCE]
    player = S[link + LINK_PLAYER]
    a = S[link + LINK_VALUES]
    b = S[link + LINK_VALUES + 1]
    c = S[link + LINK_VALUES + 2]
    for cell in range(link, end - LINK_WIDTH):
        S[cell] = S[cell + LINK_WIDTH]
    S[WAITING_COUNT] -= 1
    if not HAS_RESPONSES:
        S[WAITING_FLOOR] = S[WAITING_COUNT]
    S[TRAIL_SIZE] = 0
    R[SITE] = T[ability + ABILITY_SITE]
    script_enter(ability, source, player, a, b, c)


@inline
def release_triggers(is_final: int) -> None:
    """Without responses, triggers resolve at once, or as their moment ends.

    Those of a trigger's final call are left to the loop that runs it, so that a long chain doesn't nest.
    """
    if HAS_TRIGGERS and not HAS_RESPONSES and S[WAITING_COUNT] > S[WAITING_FLOOR]:
        is_left = is_final and S[STACK_SIZE] == S[FLOOR]
        if not is_left and not in_moment():
            run_triggers()


def run_triggers() -> None:
    floor = S[WAITING_FLOOR]
    site = R[SITE]
    while S[WAITING_COUNT] > floor:
        height = S[STACK_SIZE]
        enter_next_trigger()
        while S[STACK_SIZE] > height:
            resolve_top()
    S[WAITING_FLOOR] = floor
    R[SITE] = site
