"""Redrawing all that the deciding player can't see.

Hidden cards stay where they are and trade identities: the kind, and the values that a card keeps from zone
to zone. So frames, lists and links that point at hidden cards need no repair. Identities are sorted before
they are dealt, which makes the result depend on the player's view and the seed alone.
"""

from tcgkit.compiler.runtime.cells import BOTH, CHANCE_STREAM, DECIDER, FRESH, NO_SUCH_WORLD, PLANNING, WORK
from tcgkit.compiler.runtime.chance import below, roll, seed_streams
from tcgkit.compiler.runtime.generated import could_be_here
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    HAS_HOLDS,
    HAS_SEALS,
    HIDDEN,
    KEPT,
    KEPT_COUNT,
    KEY,
    KIND,
    KNOWN,
    ORIGIN,
    POOL,
    THINGS,
    ZONE,
    ZONE_COUNT,
)
from tcgkit.compiler.runtime.listeners import listens_in, start_listening, stop_listening
from tcgkit.compiler.runtime.machine import R, S
from tcgkit.compiler.runtime.sealed import take_back_plan

REPAIR_ROUNDS = 2000


def swap_cells(one: int, other: int) -> None:
    value = S[one]
    S[one] = S[other]
    S[other] = value


def swap_identities(one: int, other: int) -> None:
    swap_cells(KIND + one, KIND + other)
    swap_cells(ORIGIN + one, ORIGIN + other)
    for column in range(KEPT_COUNT):
        swap_cells(KEPT + column * THINGS + one, KEPT + column * THINGS + other)


def sorts_before(one: int, other: int) -> int:
    difference = S[KIND + one] - S[KIND + other] or S[ORIGIN + one] - S[ORIGIN + other]
    for column in range(KEPT_COUNT):
        difference = difference or S[KEPT + column * THINGS + one] - S[KEPT + column * THINGS + other]
    return difference < 0


def gather_hidden(player: int) -> int:
    """List the hidden cards by position, those of one pool side by side."""
    count = 0
    for zone in range(2, ZONE_COUNT):
        card = S[BOTTOM + zone]
        while card:
            if not S[KNOWN + card] & player:
                if listens_in(card, zone):
                    stop_listening(card)
                place = count
                while place and S[POOL + R[HIDDEN + place - 1]] > S[POOL + card]:
                    R[HIDDEN + place] = R[HIDDEN + place - 1]
                    place -= 1
                R[HIDDEN + place] = card
                count += 1
            card = S[ABOVE + card]
    return count


def deal_pool(start: int, end: int) -> None:
    for place in range(start, end - 1):
        least = R[HIDDEN + place]
        for other in range(place + 1, end):
            if sorts_before(R[HIDDEN + other], least):
                least = R[HIDDEN + other]
        swap_identities(R[HIDDEN + place], least)
    for place in range(start, end - 1):
        swap_identities(R[HIDDEN + place], R[HIDDEN + place + below(CHANCE_STREAM, end - place)])


def repair_pool(start: int, end: int) -> None:
    """Trade away every card that couldn't be where it is."""
    for _ in range(REPAIR_ROUNDS):
        sound = 1
        for place in range(start, end):
            card = R[HIDDEN + place]
            if not could_be_here(card):
                sound = 0
                for _attempt in range(end - start):
                    swap_identities(card, R[HIDDEN + start + below(CHANCE_STREAM, end - start)])
                    if could_be_here(card):
                        break
        if sound:
            return
        R[WORK] = 0
    fail(NO_SUCH_WORLD)


def resample(seed: int, salt: int) -> None:
    player = S[DECIDER]
    if not player:
        return
    seed_streams(seed, salt)
    S[FRESH] = 0
    if HAS_SEALS and S[PLANNING]:
        take_back_plan(BOTH - player)
    count = gather_hidden(player)
    start = 0
    for end in range(1, count + 1):
        if end == count or S[POOL + R[HIDDEN + end]] != S[POOL + R[HIDDEN + start]]:
            deal_pool(start, end)
            if HAS_HOLDS:
                repair_pool(start, end)
            start = end
    for place in range(count):
        card = R[HIDDEN + place]
        S[KEY + card] = roll(CHANCE_STREAM)
        if listens_in(card, S[ZONE + card]):
            start_listening(card)
