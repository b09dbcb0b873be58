"""The records of the modifiers that effects make and whose order matters, copies among them."""

from tcgkit.compiler.runtime.boosts import is_between_turns
from tcgkit.compiler.runtime.cells import FOREVER, FRESH, LOG_MODIFIER, NO_ROOM_FOR_BOOSTS, SITE, TURN
from tcgkit.compiler.runtime.guards import fail, fit
from tcgkit.compiler.runtime.layers import modifiers_end
from tcgkit.compiler.runtime.layout import (
    AGED,
    FACE,
    FIRST_CARD,
    FIRST_PLAYER_STAT,
    GRANTED_BITS,
    HAS_COPIES,
    HAS_ONCE,
    IS_KEYWORD,
    LAYER_IS_PLAIN,
    MODIFIER_COUNT,
    MODIFIER_ROOM,
    MODIFIERS,
    SILENCED,
    SINCE,
    STAMPS,
    STAT_CHANNEL,
    USED_THIS_STAY,
    USED_THIS_TURN,
    ZONE,
)
from tcgkit.compiler.runtime.listeners import start_listening, stop_listening
from tcgkit.compiler.runtime.machine import R, S
from tcgkit.compiler.runtime.modifier_cells import (
    ADDING,
    COPYING,
    MODIFIER_AMOUNT,
    MODIFIER_DELAY,
    MODIFIER_HOW,
    MODIFIER_STAMP,
    MODIFIER_STAT,
    MODIFIER_TARGET,
    MODIFIER_TURNS,
    MODIFIER_WIDTH,
    MULTIPLYING,
    SILENCING,
    SWAPPING,
)
from tcgkit.compiler.runtime.records import note


def next_stamp() -> int:
    """The players' numbers are the stamps of the rules' own modifiers, which so come before all others."""
    S[STAMPS] += 1
    return FIRST_CARD + S[STAMPS]


def modify(thing: int, stat: int, how: int, amount: int, turns: int, delay: int) -> None:
    is_there = 0 < thing < FIRST_CARD if stat >= FIRST_PLAYER_STAT else S[ZONE + thing]
    if not is_there or turns <= 0 or (how == COPYING and not amount):
        return
    delay = max(delay, 0)
    note(LOG_MODIFIER + how, thing, stat, amount, -turns if delay else turns)
    if is_between_turns() and delay:
        delay -= 1
    elif is_between_turns() and 1 < turns < FOREVER:
        turns -= 1
    stamp = next_stamp()
    if turns != FOREVER or delay or not merged(thing, stat, how, amount, stamp):
        add_modifier(thing, stat, how, amount, stamp, turns, delay)
    if how == SWAPPING:
        add_modifier(thing, amount, how, stat, stamp, turns, delay)
    if HAS_COPIES and how == COPYING:
        refresh_face(thing)
    S[FRESH] = 0


def add_modifier(thing: int, stat: int, how: int, amount: int, stamp: int, turns: int, delay: int) -> None:
    if S[MODIFIER_COUNT] >= MODIFIER_ROOM:
        fail(NO_ROOM_FOR_BOOSTS)
    record = modifiers_end()
    S[MODIFIER_COUNT] += 1
    S[record + MODIFIER_TARGET] = thing
    S[record + MODIFIER_STAT] = stat
    S[record + MODIFIER_HOW] = how
    S[record + MODIFIER_AMOUNT] = amount
    S[record + MODIFIER_STAMP] = stamp
    S[record + MODIFIER_DELAY] = delay
    S[record + MODIFIER_TURNS] = turns


def merged(thing: int, stat: int, how: int, amount: int, stamp: int) -> int:
    """Fold a modifier that never ends into an earlier one like it, if no other could come between them."""
    like = 0
    latest = 0
    for record in range(MODIFIERS, modifiers_end(), MODIFIER_WIDTH):
        if S[record + MODIFIER_TARGET] == thing:
            is_same = S[record + MODIFIER_STAT] == stat
            if is_same or S[record + MODIFIER_STAT] == SILENCED:
                latest = max(latest, S[record + MODIFIER_STAMP])
            is_lasting = S[record + MODIFIER_TURNS] == FOREVER and not S[record + MODIFIER_DELAY]
            is_later = not like or S[record + MODIFIER_STAMP] > S[like + MODIFIER_STAMP]
            if is_same and is_lasting and is_later and S[record + MODIFIER_HOW] == how:
                like = record
    if not like or how == SWAPPING:
        return 0
    if how != COPYING and how != SILENCING and (IS_KEYWORD[stat] or not LAYER_IS_PLAIN[how]):
        may_stand = STAT_CHANNEL[stat] >= 0 or (SILENCED >= 0 and STAT_CHANNEL[SILENCED] >= 0)
        if may_stand or S[like + MODIFIER_STAMP] != latest:
            return 0
    if how == ADDING:
        amount += S[like + MODIFIER_AMOUNT]
    elif how == MULTIPLYING:
        amount *= S[like + MODIFIER_AMOUNT]
    S[like + MODIFIER_AMOUNT] = fit(amount, R[SITE])
    S[like + MODIFIER_STAMP] = stamp
    return 1


def delete_modifier(record: int) -> None:
    S[MODIFIER_COUNT] -= 1
    for offset in range(MODIFIER_WIDTH):
        S[record + offset] = S[modifiers_end() + offset]


def drop_modifiers(card: int) -> None:
    """A card is leaving its zone, and listens no more."""
    for record in range(modifiers_end() - MODIFIER_WIDTH, MODIFIERS - 1, -MODIFIER_WIDTH):
        if S[record + MODIFIER_TARGET] == card:
            delete_modifier(record)
    if HAS_COPIES:
        S[FACE + card] = 0


def age_modifiers() -> None:
    """End the modifiers of the turn that is over, and start those of the next."""
    S[AGED] = S[TURN]
    for record in range(modifiers_end() - MODIFIER_WIDTH, MODIFIERS - 1, -MODIFIER_WIDTH):
        if S[record + MODIFIER_DELAY]:
            S[record + MODIFIER_DELAY] -= 1
        elif S[record + MODIFIER_TURNS] != FOREVER:
            S[record + MODIFIER_TURNS] -= 1
        S[FRESH] = 0
    for record in range(modifiers_end() - MODIFIER_WIDTH, MODIFIERS - 1, -MODIFIER_WIDTH):
        if HAS_COPIES and S[record + MODIFIER_HOW] == COPYING:
            refresh_face(S[record + MODIFIER_TARGET])
        if not S[record + MODIFIER_TURNS]:
            delete_modifier(record)


def refresh_face(card: int) -> None:
    """A card is a copy of what the latest copy in force says."""
    kind = 0
    latest = 0
    for record in range(MODIFIERS, modifiers_end(), MODIFIER_WIDTH):
        is_copy_of_it = S[record + MODIFIER_TARGET] == card and S[record + MODIFIER_HOW] == COPYING
        in_force = S[record + MODIFIER_TURNS] and not S[record + MODIFIER_DELAY]
        if is_copy_of_it and in_force and S[record + MODIFIER_STAMP] > latest:
            kind = S[record + MODIFIER_AMOUNT]
            latest = S[record + MODIFIER_STAMP]
    if kind != S[FACE + card]:
        stop_listening(card)
        S[FACE + card] = kind
        take_up_abilities(card)


def take_up_abilities(card: int) -> None:
    """A card has become another. Its printed abilities are unused, and their timestamp is now."""
    if HAS_ONCE:
        S[USED_THIS_TURN + card] &= GRANTED_BITS
        S[USED_THIS_STAY + card] &= GRANTED_BITS
    S[SINCE + card] = next_stamp()
    S[FRESH] = 0
    start_listening(card)
