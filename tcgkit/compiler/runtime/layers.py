"""Working out a stat whose modifiers have an order: by layer, and then by timestamp.

A modifier is given by its address, which is that of a record or of a listener. Its key says when it applies.
Stats are *tangled* if their standing modifiers can lead back to them.
"""

from tcgkit.compiler.runtime.cells import (
    ABILITY_CHANNEL,
    ABILITY_COUNTER,
    ABILITY_SITE,
    ACTIVE,
    LARGEST,
    NODE_ABILITY,
    NODE_CARD,
    NODE_NEXT,
    SITE,
)
from tcgkit.compiler.runtime.generated import script_amount, unmodified
from tcgkit.compiler.runtime.guards import fit, work
from tcgkit.compiler.runtime.holders import controller
from tcgkit.compiler.runtime.layout import (
    CIRCLED,
    CUT_AT,
    HAS_COMMON_LISTENERS,
    IN_ORDER,
    IS_KEYWORD,
    LAYER_OF,
    MODIFIER_COUNT,
    MODIFIER_ROOM,
    MODIFIERS,
    SEATS,
    SILENCED,
    SINCE,
    STAT_CHANNEL,
    TANGLE,
    TANGLE_SIZE,
)
from tcgkit.compiler.runtime.listeners import is_live, listeners_cell
from tcgkit.compiler.runtime.machine import R, S, T
from tcgkit.compiler.runtime.modifier_cells import (
    ADDING,
    AFTER_ALL,
    MODIFIER_AMOUNT,
    MODIFIER_DELAY,
    MODIFIER_HOW,
    MODIFIER_STAMP,
    MODIFIER_STAT,
    MODIFIER_TARGET,
    MODIFIER_WIDTH,
    MOST_TANGLED,
    MULTIPLYING,
    NO_CHANGE,
    SILENCING,
    STANDING_DEPENDS,
    STANDING_HOW,
    STANDING_ORDER,
    SWAPPING,
)
from tcgkit.compiler.runtime.records import count_use


def modifiers_end() -> int:
    return MODIFIERS + S[MODIFIER_COUNT] * MODIFIER_WIDTH


def is_record(modifier: int) -> int:
    return MODIFIERS <= modifier < MODIFIERS + MODIFIER_ROOM * MODIFIER_WIDTH


def how_of(modifier: int) -> int:
    return S[modifier + MODIFIER_HOW] if is_record(modifier) else T[S[modifier + NODE_ABILITY] + STANDING_HOW]


def key_of(modifier: int, stat: int) -> int:
    """Keywords have one layer, before the others. In a circle, those that depend on it end their layer."""
    rank = 0 if IS_KEYWORD[stat] else 2 * LAYER_OF[how_of(modifier)]
    if is_record(modifier):
        return (rank << 31 | S[modifier + MODIFIER_STAMP]) << 16
    ability = S[modifier + NODE_ABILITY]
    rank += S[IN_ORDER] and T[ability + STANDING_DEPENDS]
    source = S[modifier + NODE_CARD]
    return (rank << 31 | (S[SINCE + source] or source)) << 16 | T[ability + STANDING_ORDER]


def latest_of(named: int, stat: int, thing: int, before: int, latest: int) -> int:
    """The last modifier before a key, among `latest` and those that name a stat and may apply to a thing."""
    after = key_of(latest, stat) if latest else 0
    for record in range(MODIFIERS, modifiers_end(), MODIFIER_WIDTH):
        is_its = S[record + MODIFIER_TARGET] == thing and S[record + MODIFIER_STAT] == named
        if is_its and not S[record + MODIFIER_DELAY] and after < key_of(record, stat) < before:
            latest = record
            after = key_of(record, stat)
    for count in range(1 - HAS_COMMON_LISTENERS, SEATS + 1):
        player = 1 << count >> 1
        node = S[listeners_cell(STAT_CHANNEL[named], player)] if STAT_CHANNEL[named] >= 0 else 0
        while node:
            if after < key_of(node, stat) < before:
                latest = node
                after = key_of(node, stat)
            node = S[node + NODE_NEXT]
    return latest


def amount_of(modifier: int, key: int, thing: int) -> int:
    """A modifier's amount for a thing, or NO_CHANGE."""
    if is_record(modifier):
        return S[modifier + MODIFIER_AMOUNT]
    ability = S[modifier + NODE_ABILITY]
    source = S[modifier + NODE_CARD]
    player = controller(source) or S[ACTIVE]
    work(1, T[ability + ABILITY_SITE])
    outer = cut()
    cut_at(key)
    amount = script_amount(T[ability + ABILITY_CHANNEL], ability, source, player, thing)
    applies = amount != (0 if how_of(modifier) == ADDING else NO_CHANGE) and is_live(ability, source, player)
    cut_at(outer)
    if not applies:
        return NO_CHANGE
    count_use(T[ability + ABILITY_COUNTER])
    return amount


def layered(stat: int, thing: int, before: int) -> int:
    """A stat with its modifiers that come before a key.

    They are taken last to first, so that a swap only changes which stat is followed. All along, the answer is
    `scale` times that stat so far, plus `offset`.
    """
    scale = 1
    offset = 0
    while thing and scale:
        modifier = latest_of(stat, stat, thing, before, 0)
        if SILENCED >= 0 and IS_KEYWORD[stat]:
            modifier = latest_of(SILENCED, stat, thing, before, modifier)
        if not modifier:
            return fit(scale * unmodified(stat, thing, thing) + offset, R[SITE])
        before = key_of(modifier, stat)
        how = how_of(modifier)
        amount = amount_of(modifier, before, thing)
        if amount == NO_CHANGE:
            continue
        if how == SWAPPING:
            stat = amount
        elif how == MULTIPLYING:
            # Past 32 bits its size doesn't matter: it gives too much unless all that it scales is 0.
            scale = max(-LARGEST - 1, min(scale * amount, LARGEST + 1))
        else:
            amount = stat == SILENCED if how == SILENCING else amount
            offset = fit(offset + scale * amount, R[SITE])
            scale *= how == ADDING
    return offset


def cut() -> int:
    """The key of the standing modifier that is being worked out."""
    return S[CUT_AT] << 31 | S[CUT_AT + 1]


def cut_at(key: int) -> None:
    S[CUT_AT] = key >> 31
    S[CUT_AT + 1] = key & LARGEST


def tangled(stat: int, thing: int) -> int:
    """Modifiers see stats as they finally are. If that goes in a circle, each sees them as it finds them."""
    if S[IN_ORDER]:
        return layered(stat, thing, cut())
    size = S[TANGLE_SIZE]
    S[CIRCLED] |= size == MOST_TANGLED
    for index in range(size):
        S[CIRCLED] |= S[TANGLE + 2 * index] == stat and S[TANGLE + 2 * index + 1] == thing
    if S[CIRCLED]:
        return unmodified(stat, thing, thing)  # Any value will do, since this attempt is given up.
    S[TANGLE + 2 * size] = stat
    S[TANGLE + 2 * size + 1] = thing
    S[TANGLE_SIZE] = size + 1
    value = layered(stat, thing, AFTER_ALL)
    S[TANGLE_SIZE] = size
    S[TANGLE + 2 * size] = S[TANGLE + 2 * size + 1] = 0
    if S[CIRCLED] and not size:
        S[CIRCLED] = 0
        S[IN_ORDER] = 1
        cut_at(AFTER_ALL)
        value = layered(stat, thing, AFTER_ALL)
        cut_at(0)
        S[IN_ORDER] = 0
    return value
