"""Moments: one rule applied to several items as if at once, although the kernel takes them in turn."""

from tcgkit.compiler.runtime.cells import CLOCK, NODE_ABILITY, NODE_CARD, NODE_NEXT
from tcgkit.compiler.runtime.generated import was_void
from tcgkit.compiler.runtime.holders import controller
from tcgkit.compiler.runtime.layout import (
    ABILITY_KINDS,
    CHANNEL_COUNT,
    FIRST_CARD,
    HAS_MOMENTS,
    HAS_VOID,
    ITEM_BEGAN,
    MOMENT_BEGAN,
    MOMENT_NUMBER,
    MOMENTS,
    MOVED,
    PARTED,
    SEATS,
)
from tcgkit.compiler.runtime.listeners import (
    add_listener,
    drop_listener,
    is_abandoned,
    is_spent,
    listeners_cell,
)
from tcgkit.compiler.runtime.machine import S, inline, rare


@inline
def in_moment() -> int:
    return HAS_MOMENTS and S[MOMENTS]


@inline
def begin_moment() -> None:
    """A moment inside another is part of it."""
    if HAS_MOMENTS:
        if not S[MOMENTS]:
            S[MOMENT_NUMBER] += 1
            S[MOMENT_BEGAN] = S[CLOCK]
        S[MOMENTS] += 1


@inline
def begin_item() -> None:
    if HAS_MOMENTS:
        S[ITEM_BEGAN] = S[CLOCK]


@inline
def end_moment() -> None:
    if HAS_MOMENTS:
        S[MOMENTS] -= 1
        parted = S[PARTED]
        for seat in range(SEATS):
            parted |= S[PARTED + (1 << seat)]
        if parted and not S[MOMENTS]:
            drop_parted()


@inline
def moved_for_earlier_item(card: int) -> int:
    return in_moment() and S[MOMENT_BEGAN] < S[MOVED + card] <= S[ITEM_BEGAN]


@inline
def can_hear(ability: int, source: int, player: int) -> int:
    """As `is_live`, for a trigger or a replacement, whose card may just have left play."""
    if is_spent(ability, source) or is_abandoned(source):
        return 0
    return not (HAS_VOID and was_void(ability, source, player))


@rare
def linger(card: int) -> None:
    """A card that leaves in a moment goes on listening for the events and verbs of the later items."""
    player = controller(card)
    for channel in range(ABILITY_KINDS, CHANNEL_COUNT):
        node = S[listeners_cell(channel, player)]
        while node:
            if S[node + NODE_CARD] == card and not is_spent(S[node + NODE_ABILITY], card):
                add_listener(PARTED + player, card, S[node + NODE_ABILITY])
            node = S[node + NODE_NEXT]


@rare
def drop_parted() -> None:
    for link in range(PARTED, PARTED + FIRST_CARD):
        while S[link]:
            drop_listener(link)
