"""Abilities that happen instead of a verb."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ACTIVE,
    NODE_ABILITY,
    NODE_CARD,
    NODE_NEXT,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_VALUE,
    REPLACEMENT_ABILITY,
    REPLACEMENT_SOURCE,
    REPLACEMENT_WIDTH,
)
from tcgkit.compiler.runtime.choices import chosen_ability, offer
from tcgkit.compiler.runtime.generated import script_enter, script_ready
from tcgkit.compiler.runtime.guards import ascend, descend, tick
from tcgkit.compiler.runtime.layout import (
    EVERYONE,
    HAS_COMMON_LISTENERS,
    HAS_WATCHERS,
    PARTED,
    REPLACEMENT_PROMPT,
    REPLACING,
    REPLACING_COUNT,
    REPLACING_FLOOR,
    SEATS,
)
from tcgkit.compiler.runtime.listeners import listeners_cell, use_up
from tcgkit.compiler.runtime.machine import S, T
from tcgkit.compiler.runtime.moments import can_hear, moved_for_earlier_item
from tcgkit.compiler.runtime.seating import nth_player
from tcgkit.compiler.runtime.sight import reveal
from tcgkit.compiler.runtime.stack import announce


def is_replacing(ability: int, source: int) -> int:
    """Inside itself a replacement doesn't apply again. The triggers that it sets off are not inside it."""
    for index in range(S[REPLACING_FLOOR], S[REPLACING_COUNT]):
        entry = REPLACING + index * REPLACEMENT_WIDTH
        if S[entry + REPLACEMENT_SOURCE] == source and S[entry + REPLACEMENT_ABILITY] == ability:
            return 1
    return 0


def next_replacement(node: int, parted: int, channel: int, player: int, a: int, b: int, c: int) -> int:
    """The first listener from this one on that applies, among the live ones or those that have `parted`."""
    while node:
        ability = S[node + NODE_ABILITY]
        source = S[node + NODE_CARD]
        is_there = T[ability + ABILITY_CHANNEL] == channel and bool(moved_for_earlier_item(source)) == parted
        is_free = is_there and not is_replacing(ability, source) and can_hear(ability, source, player)
        if is_free and script_ready(ability, source, player, a, b, c):
            break
        node = S[node + NODE_NEXT]
    return node


def replace(ability: int, source: int, player: int, a: int, b: int, c: int) -> None:
    descend()
    tick()
    use_up(ability, source)
    reveal(source, EVERYONE)
    announce(ability, source, player)
    entry = REPLACING + S[REPLACING_COUNT] * REPLACEMENT_WIDTH
    S[entry + REPLACEMENT_SOURCE] = source
    S[entry + REPLACEMENT_ABILITY] = ability
    S[REPLACING_COUNT] += 1
    script_enter(ability, source, player, a, b, c)
    S[REPLACING_COUNT] -= 1
    ascend()


def replaced(channel: int, a: int, b: int, c: int) -> int:
    """Run a replacement of a verb, if one applies: the active player's oldest, or the one that they pick."""
    for count in range(SEATS + HAS_COMMON_LISTENERS):
        player = nth_player(count) or S[ACTIVE]
        if REPLACEMENT_PROMPT:
            S[OPTION_COUNT] = 0
        for parted in range(1 + HAS_WATCHERS):
            link = PARTED + nth_player(count) if parted else listeners_cell(channel, nth_player(count))
            node = next_replacement(S[link], parted, channel, player, a, b, c)
            if node and not REPLACEMENT_PROMPT:
                replace(S[node + NODE_ABILITY], S[node + NODE_CARD], player, a, b, c)
                return 1
            while node:
                offer(REPLACEMENT_PROMPT, S[node + NODE_CARD], S[node + NODE_ABILITY])
                node = next_replacement(S[node + NODE_NEXT], parted, channel, player, a, b, c)
        if REPLACEMENT_PROMPT and S[OPTION_COUNT]:
            option = chosen_ability(player, REPLACEMENT_PROMPT)
            replace(S[option + OPTION_ABILITY], S[option + OPTION_VALUE], player, a, b, c)
            return 1
    return 0
