"""Cards that were picked from a hand or a pile and are still there.

A pick leaves the true order alone, and the others didn't see from where the card was taken. So for them it
floats among the cards that were there then, which are `STIRRED`: views list it last of those, and a redraw
puts it anywhere among them. Both marks are masks of viewers, and are kept only with the books.
"""

from tcgkit.compiler.runtime.cells import CHANCE_STREAM, NOTHING
from tcgkit.compiler.runtime.chance import below
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    EVERYONE,
    FLOATING,
    SEATS,
    SORTED,
    STIRRED,
    TOP,
    UNDER,
    UNSORTED,
    ZONE_BLIND,
    ZONE_COUNT,
)
from tcgkit.compiler.runtime.machine import R, S, inline, rare
from tcgkit.compiler.runtime.recall import recalling


@rare
def stir(zone: int, viewers: int) -> None:
    card = S[BOTTOM + zone]
    while card:
        S[STIRRED + card] |= viewers
        card = S[ABOVE + card]


@inline
def show_place(card: int, viewers: int) -> None:
    if recalling():
        S[STIRRED + card] &= ~viewers
        S[FLOATING + card] &= ~viewers


@rare
def show_order(zone: int) -> None:
    card = S[BOTTOM + zone]
    while card:
        show_place(card, EVERYONE)
        card = S[ABOVE + card]


@rare
def redraw_order(zone: int, viewer: int) -> None:
    size = count = 0
    card = S[BOTTOM + zone]
    while card:
        R[UNSORTED + size] = card
        size += 1
        if S[STIRRED + card] & ~S[FLOATING + card] & viewer:
            R[SORTED + count] = card
            count += 1
        card = S[ABOVE + card]
    for index in range(size):
        card = R[UNSORTED + index]
        if S[STIRRED + card] & S[FLOATING + card] & viewer:
            place = count
            count += 1
            for _ in range(below(CHANCE_STREAM, count)):
                R[SORTED + place] = R[SORTED + place - 1]
                place -= 1
            R[SORTED + place] = card
    above = NOTHING
    while size:
        size -= 1
        card = R[UNSORTED + size]
        if S[STIRRED + card] & viewer:
            count -= 1
            card = R[SORTED + count]
        S[ABOVE + card] = above
        S[UNDER + above if above else TOP + zone] = card
        above = card
    S[UNDER + above] = NOTHING
    S[BOTTOM + zone] = above


def redraw_orders(viewer: int) -> None:
    for zone in range(SEATS, ZONE_COUNT):
        card = S[BOTTOM + zone] if ZONE_BLIND[zone] & viewer else NOTHING
        while card and not S[FLOATING + card] & viewer:
            card = S[ABOVE + card]
        if card:
            redraw_order(zone, viewer)
