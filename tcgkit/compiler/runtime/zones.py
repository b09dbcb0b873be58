"""Cards in zones: making, moving and showing them.

A zone is a doubly linked list from its bottom card to its top card.
"""

from tcgkit.compiler.runtime.boosts import drop_boosts
from tcgkit.compiler.runtime.cells import (
    BOOST_COUNT,
    CARDS_MADE,
    CLOCK,
    FACE_DOWN,
    FIRST_KIND,
    FREE_CARD,
    FRESH,
    GONE,
    LARGEST,
    LOG_MOVE,
    NO_ROOM_FOR_CARDS,
    NOTHING,
    TURN,
    UNDERNEATH,
)
from tcgkit.compiler.runtime.chance import scramble
from tcgkit.compiler.runtime.departures import part
from tcgkit.compiler.runtime.floating import show_place
from tcgkit.compiler.runtime.generated import reset_card, start_card, turn_face_down
from tcgkit.compiler.runtime.grids import free_slot, occupy, slot_zone, vacate
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.holders import at_most_one, controller, holder, owner, zone_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    DRAWN,
    EVERYONE,
    EXPOSED,
    FIRST_CARD,
    FORMER_KIND,
    HAS_CARD_BOOSTS,
    HAS_CLOCK,
    HAS_FACE_DOWN,
    HAS_GRIDS,
    HAS_MODIFIERS,
    HAS_ONCE,
    HAS_TRANSFORMS,
    KEY,
    KIND,
    KNOWN,
    MOVED,
    OFFERED,
    ORIGIN,
    PACKED,
    PLAYED,
    SINCE,
    SIZE,
    THINGS,
    TOP,
    UNDER,
    USED_THIS_STAY,
    USED_THIS_TURN,
    ZONE,
    ZONE_DRAWS,
    ZONE_GRID,
    ZONE_RETURNS,
    ZONE_UNMOVED,
    ZONE_VIEWERS,
)
from tcgkit.compiler.runtime.listeners import listens_in, start_listening, stop_listening
from tcgkit.compiler.runtime.lots import recall_making
from tcgkit.compiler.runtime.machine import R, S, inline, rare
from tcgkit.compiler.runtime.modifiers import drop_modifiers, next_stamp
from tcgkit.compiler.runtime.recall import recall_leaving, recalling
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.sight import watch_leave


def stayed(thing: int, since: int) -> int:
    """The thing itself, or nothing if it is a card that has changed zone since the clock read `since`."""
    return thing if S[MOVED + thing] <= since else NOTHING


@inline
def unlink(card: int) -> None:
    zone = S[ZONE + card]
    above = S[ABOVE + card]
    under = S[UNDER + card]
    S[ABOVE + under if under else BOTTOM + zone] = above
    S[UNDER + above if above else TOP + zone] = under
    S[SIZE + zone] -= 1
    S[FRESH] &= ZONE_UNMOVED[zone]


@inline
def put_on_top(card: int, zone: int) -> None:
    under = S[TOP + zone]
    S[ABOVE + under if under else BOTTOM + zone] = card
    S[UNDER + card] = under
    S[ABOVE + card] = NOTHING
    S[TOP + zone] = card


def put_underneath(card: int, zone: int) -> None:
    above = S[BOTTOM + zone]
    S[UNDER + above if above else TOP + zone] = card
    S[ABOVE + card] = above
    S[UNDER + card] = NOTHING
    S[BOTTOM + zone] = card


@inline
def leave(card: int) -> None:
    """Take a card out of its zone, with all that it was there."""
    part(card)
    if listens_in(card, S[ZONE + card]):
        stop_listening(card)
    if HAS_GRIDS:
        vacate(card)
    if HAS_CARD_BOOSTS and S[BOOST_COUNT]:
        drop_boosts(card)
    if HAS_MODIFIERS:
        drop_modifiers(card)
    if HAS_ONCE:
        S[USED_THIS_TURN + card] = 0
        S[USED_THIS_STAY + card] = 0
    if HAS_CLOCK:
        S[CLOCK] += 1
        S[MOVED + card] = S[CLOCK]
    reset_card(card)
    unlink(card)


@inline
def seers(zone: int, how: int) -> int:
    """The players who see a card that is put in a zone."""
    return ZONE_VIEWERS[zone] & holder(zone) if HAS_FACE_DOWN and how & FACE_DOWN else ZONE_VIEWERS[zone]


@inline
def note_drawn(card: int, zone: int) -> None:
    """A card that the set-up puts back, or that only others than its owner hold, was not drawn."""
    if ZONE_DRAWS[zone]:
        R[DRAWN + card] = R[DRAWN + card] or at_most_one(owner(card) | holder(zone)) * (S[TURN] + 1)
    elif not S[TURN]:
        R[DRAWN + card] *= not ZONE_RETURNS[zone]


@inline
def arrive(card: int, zone: int, slot: int, how: int) -> None:
    S[ZONE + card] = zone
    S[SIZE + zone] += 1
    S[FRESH] &= ZONE_UNMOVED[zone]
    if how & UNDERNEATH:
        put_underneath(card, zone)
    else:
        put_on_top(card, zone)
    if HAS_GRIDS and ZONE_GRID[zone]:
        occupy(card, slot or free_slot(zone))
    if HAS_FACE_DOWN and how & FACE_DOWN:
        turn_face_down(card)
    S[KNOWN + card] |= seers(zone, how)
    S[EXPOSED + zone] |= S[KNOWN + card]
    note_drawn(card, zone)
    if HAS_MODIFIERS:
        S[SINCE + card] = next_stamp()
    if listens_in(card, zone):
        start_listening(card)


@rare
def move_within(card: int, zone: int, slot: int, how: int) -> None:
    """A card that stays in its zone stays all that it was: it only takes another slot or end of the pile."""
    if HAS_GRIDS and slot:
        vacate(card)
        occupy(card, slot)
    elif not (HAS_GRIDS and ZONE_GRID[zone]):
        show_place(card, EVERYONE)
        unlink(card)
        S[SIZE + zone] += 1
        if how & UNDERNEATH:
            put_underneath(card, zone)
        else:
            put_on_top(card, zone)
    if HAS_FACE_DOWN and how & FACE_DOWN:
        turn_face_down(card)
    S[FRESH] &= ZONE_UNMOVED[zone]
    note(LOG_MOVE, card, zone, zone, slot)


def move(card: int, zone: int, slot: int, how: int) -> None:
    source = S[ZONE + card]
    if not source or not zone:
        return
    if source == zone:
        move_within(card, zone, slot, how)
        return
    watch_leave(card, seers(zone, how))
    leave(card)
    arrive(card, zone, slot, how)
    note(LOG_MOVE, card, source, zone, slot)


@inline
def move_to_zone(card: int, zone: int, how: int) -> None:
    move(card, zone, 0, how)


@inline
def move_to_slot(card: int, slot: int, how: int) -> None:
    move(card, slot_zone(slot), slot, how)


def move_home(card: int, first_zone: int, how: int) -> None:
    """Move a card to its owner's zone, or its holder's if it came from a shared one."""
    move(card, zone_of(owner(card) or controller(card), first_zone), 0, how)


def make(kind: int, zone: int, slot: int, key: int) -> int:
    card = S[FREE_CARD]
    if card:
        S[FREE_CARD] = S[ABOVE + card]
    else:
        card = FIRST_CARD + S[CARDS_MADE]
        if card >= THINGS:
            fail(NO_ROOM_FOR_CARDS)
        S[CARDS_MADE] += 1
    S[KIND + card] = kind
    if HAS_TRANSFORMS:
        S[FORMER_KIND + card] = 0
    S[ORIGIN + card] = zone
    S[KEY + card] = key & LARGEST
    S[KNOWN + card] = 0
    R[DRAWN + card] = 0
    R[OFFERED + card] = 0
    R[PLAYED + card] = 0
    start_card(card)
    arrive(card, zone, slot, 0)
    return card


def create(kind: int, zone: int, slot: int) -> int:
    if kind < FIRST_KIND or not zone:
        return NOTHING
    S[CLOCK] += 1
    card = make(kind, zone, slot, scramble(S[CLOCK]))
    S[PACKED + card] = 0
    if HAS_CLOCK:
        S[MOVED + card] = S[CLOCK]
    note(LOG_MOVE, card, 0, zone, slot)
    return card


def create_in_slot(kind: int, slot: int) -> int:
    return create(kind, slot_zone(slot), slot)


@inline
def made(model: int, card: int, source: int, player: int) -> int:
    """What the rules create goes in the players' books: see `recall_making`."""
    if recalling() and card:
        recall_making(card, source, player, model)
    return card


def remove(card: int) -> None:
    if S[ZONE + card]:
        note(LOG_MOVE, card, S[ZONE + card], 0, 0)
        watch_leave(card, NOTHING)
        if recalling():
            recall_leaving(card, EVERYONE, 0)
        leave(card)
        S[ZONE + card] = 0
        S[ABOVE + card] = S[GONE]
        S[GONE] = card
