"""Activated abilities, from being offered until they are on the stack."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_NEXT,
    ABILITY_SCRIPT,
    ABILITY_SITE,
    ACTIVE,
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
)
from tcgkit.compiler.runtime.choices import offer_play
from tcgkit.compiler.runtime.generated import is_usable, kind_before, script_enter
from tcgkit.compiler.runtime.holders import controller, face
from tcgkit.compiler.runtime.layout import (
    ABILITY_KINDS,
    EVERYONE,
    GRANTED_BITS,
    HAS_COMMON_LISTENERS,
    KEPT_COUNT,
    OFFERED,
    OPTION_ROOM,
    PLAYED,
    ZONE,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.listeners import first_ability, listeners_cell, use_up
from tcgkit.compiler.runtime.machine import R, S, T, inline
from tcgkit.compiler.runtime.records import count_use
from tcgkit.compiler.runtime.sight import reveal
from tcgkit.compiler.runtime.stack import push


def is_like(card: int, other: int) -> int:
    """Of two cards with one ability. Only a granted one can be on cards of different names."""
    return S[ZONE + card] == S[ZONE + other] and (not GRANTED_BITS or face(card) == face(other))


def is_offered(ability: int, card: int) -> int:
    """Copies in a hand are alike unless they keep state, so one of them stands for all."""
    if KEPT_COUNT or not ZONE_IS_HAND[S[ZONE + card]]:
        return 0
    for option in range(OPTIONS, OPTIONS + min(S[OPTION_COUNT], OPTION_ROOM) * OPTION_WIDTH, OPTION_WIDTH):
        other = S[option + OPTION_VALUE]
        if S[option + OPTION_ABILITY] == ability and is_like(other, card):
            return 1
    return 0


@inline
def offer_abilities(channel: int, prompt: int, player: int) -> None:
    """Offer a player's abilities of one kind, and those of cards that belong to nobody."""
    seen = 0  # a bit for each ability that is offered, folded into a word, which spares most the search
    for is_common in range(1 + HAS_COMMON_LISTENERS):
        node = S[listeners_cell(channel, NOTHING if is_common else player)]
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
    reveal(source, EVERYONE)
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
    """With targets chosen and costs paid, do what its kind does first and put an ability on the stack."""
    if T[ability + ABILITY_CHANNEL] < ABILITY_KINDS:
        kind_before(T[ability + ABILITY_CHANNEL], source, player)
    return push(T[ability + ABILITY_SCRIPT], ability, source, player, began)
