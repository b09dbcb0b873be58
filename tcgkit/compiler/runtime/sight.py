"""Which cards each player knows, and how they come to see one or lose track of it.

`KNOWN` has a bit for each player who knows a card. For one who is also in `LOOSE`, that only means that such
a card is in this hand: they don't know that it is this one. Those who do know that *follow* the card.
"""

from tcgkit.compiler.runtime.cells import FRESH, LOG_REVEAL, NOTHING, PLANNING
from tcgkit.compiler.runtime.clue_cells import ALL_CARDS, FACE_DOWN_CARDS
from tcgkit.compiler.runtime.floating import show_place, stir
from tcgkit.compiler.runtime.holders import face
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    EVERYONE,
    EXPOSED,
    FACE_DOWN_STATE,
    FIRST_CARD,
    FLOATING,
    HANDLED,
    HAS_SEALS,
    HAS_SECRETS,
    KIND,
    KNOWN,
    LOOSE,
    LOOSE_IN,
    SEATS,
    SIZE,
    UNDER,
    UNMOVED_BY_SIGHT,
    ZONE,
    ZONE_BLIND,
    ZONE_COUNT,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.machine import S, inline, rare
from tcgkit.compiler.runtime.recall import recall_leaving, recall_mixing, recalling
from tcgkit.compiler.runtime.records import note


def followers(card: int) -> int:
    return S[KNOWN + card] & ~S[LOOSE + card]


def sure_of(card: int, apart: int) -> int:
    """Those who know what a value is, if it is any card but the one set apart."""
    return followers(card) if card >= FIRST_CARD and card != apart else EVERYONE


def knowers_of(zone: int) -> int:
    """Those who know every card of a zone."""
    knowers = EVERYONE
    card = S[BOTTOM + zone]
    while card:
        knowers &= S[KNOWN + card]
        card = S[ABOVE + card]
    return knowers


def is_repeat(card: int, player: int) -> int:
    """Whether the player knows of an earlier copy of this card in its zone."""
    other = S[UNDER + card] if S[KNOWN + card] & player else NOTHING
    while other and not (face(other) == face(card) and S[KNOWN + other] & player):
        other = S[UNDER + other]
    return other


def forget(card: int, viewers: int) -> None:
    S[KNOWN + card] &= ~viewers
    S[LOOSE + card] &= ~viewers


def show(card: int, viewers: int) -> None:
    zone = S[ZONE + card]
    # Whoever knew of a copy somewhere in this hand can't tell that this isn't it.
    unsure = viewers & ~S[KNOWN + card] & S[LOOSE_IN + zone]
    other = S[BOTTOM + zone]
    while unsure and other:
        if S[LOOSE + other] & unsure and S[KIND + other] == S[KIND + card]:
            found = S[LOOSE + other] & unsure
            forget(other, found)
            unsure &= ~found
        other = S[ABOVE + other]
    S[KNOWN + card] |= viewers
    S[LOOSE + card] &= ~viewers
    S[EXPOSED + zone] |= viewers
    S[FRESH] &= UNMOVED_BY_SIGHT
    if recalling():
        recall_leaving(card, viewers, 1)


@inline
def point_out(card: int, chooser: int) -> None:
    """A card that a chooser knows to be in a hand is offered by name."""
    if S[LOOSE + card] & chooser:
        show(card, chooser)


def reveal(card: int, viewers: int) -> None:
    if card >= FIRST_CARD and viewers & ~followers(card):
        show(card, viewers)
        note(LOG_REVEAL, card, viewers, 0, 0)


def reveal_in_order(card: int, viewers: int) -> None:
    """A whole zone is shown, and with it where a floating card lies."""
    if recalling() and S[FLOATING + card] & viewers and not viewers & ~followers(card):
        note(LOG_REVEAL, card, viewers, 0, 0)
    reveal(card, viewers)
    show_place(card, viewers)


@inline
def watch_leave(card: int, viewers: int) -> None:
    """A card is about to leave its zone for a place where these viewers see it."""
    if HAS_SECRETS and S[LOOSE_IN + S[ZONE + card]] | recalling():
        slip_out(card, viewers)


def slip_out(card: int, viewers: int) -> None:
    """Whoever doesn't see which card goes is no longer sure of any that they had lost track of."""
    zone = S[ZONE + card]
    was_loose = S[LOOSE + card]
    exposed = S[EXPOSED + zone]
    show(card, viewers)
    show_place(card, EVERYONE)
    if not S[LOOSE_IN + zone]:
        return
    blind = EVERYONE & ~followers(card)
    if not blind | was_loose:
        S[EXPOSED + zone] = exposed  # which mostly spares the next pick from here a walk
        return
    loose = exposed = 0
    other = S[BOTTOM + zone]
    while other:
        if blind:
            forget(other, S[LOOSE + other] & blind)
        loose |= S[LOOSE + other]
        exposed |= followers(other) if other != card else 0
        other = S[ABOVE + other]
    S[LOOSE_IN + zone] = loose
    S[EXPOSED + zone] = exposed


@inline
def would_lose_track(zone: int) -> int:
    """Those who can't see into a zone, and may know something of the order of its cards."""
    return (S[EXPOSED + zone] | recalling()) & ZONE_BLIND[zone] if HAS_SECRETS else 0


def lose_track(zone: int, viewers: int) -> None:
    """The viewers no longer know the order of a zone's cards. They still know what a hand holds."""
    if S[SIZE + zone] < 2:
        return
    card = S[BOTTOM + zone]
    while card:
        if ZONE_IS_HAND[zone]:
            S[LOOSE + card] |= S[KNOWN + card] & viewers
            S[LOOSE_IN + zone] |= S[LOOSE + card]
        else:
            S[KNOWN + card] &= ~viewers
        card = S[ABOVE + card]
    S[EXPOSED + zone] &= ~viewers
    S[FRESH] &= UNMOVED_BY_SIGHT
    if recalling():
        recall_mixing(zone, viewers, ALL_CARDS)
        stir(zone, viewers)


@rare
def lose_face_down(zone: int, viewers: int) -> None:
    """The viewers can no longer tell a zone's face-down cards apart."""
    card = S[BOTTOM + zone]
    while card:
        forget(card, viewers if S[FACE_DOWN_STATE + card] else 0)
        card = S[ABOVE + card]
    S[FRESH] &= UNMOVED_BY_SIGHT
    if recalling():
        recall_mixing(zone, viewers, FACE_DOWN_CARDS)


@inline
def picked(card: int, pickers: int) -> int:
    """A player or chance picks a card. The others don't see from where in a hand or a pile."""
    zone = S[ZONE + card]
    viewers = would_lose_track(zone) & ~pickers
    if viewers:
        miss_pick(card, viewers)
    return card


def miss_pick(card: int, viewers: int) -> None:
    zone = S[ZONE + card]
    if recalling():
        S[FLOATING + card] |= viewers
    if HAS_SEALS and S[PLANNING]:
        S[HANDLED + zone] |= viewers
        S[HANDLED + NOTHING] = 1
    else:
        lose_track(zone, viewers)


def sought(card: int) -> int:
    """A rule has looked through a zone for this card. Only those who know them all can tell where it lay."""
    return picked(card, knowers_of(S[ZONE + card]))


@inline
def show_planned_picks() -> None:
    """That a card was picked at all is a secret until everyone has planned."""
    if HAS_SECRETS and S[HANDLED + NOTHING]:
        S[HANDLED + NOTHING] = 0
        for zone in range(SEATS, ZONE_COUNT):
            if S[HANDLED + zone]:
                lose_track(zone, S[HANDLED + zone])
                S[HANDLED + zone] = 0
