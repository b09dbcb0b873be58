"""Modifiers that only add, of stats whose modifiers need no order.

A boost adds to a bonus cell, and a record takes it back.
"""

from tcgkit.compiler.runtime.cells import (
    BOOST_AMOUNT,
    BOOST_BASE,
    BOOST_CELL,
    BOOST_COUNT,
    BOOST_FIRST_TURN,
    BOOST_LAST_TURN,
    BOOST_TARGET,
    BOOST_WIDTH,
    FOREVER,
    FRESH,
    LARGEST,
    NO_ROOM_FOR_BOOSTS,
    SITE,
    TURN,
)
from tcgkit.compiler.runtime.guards import fail, fit
from tcgkit.compiler.runtime.layout import AGED, BOOST_ROOM, BOOSTS
from tcgkit.compiler.runtime.machine import R, S, inline


@inline
def add_bonus(cell: int, base: int, amount: int) -> None:
    """The stat is checked here, with its printed `base`, so that reading it needs no check."""
    bonus = fit(S[cell] + amount, R[SITE])
    fit(base + bonus, R[SITE])
    S[cell] = bonus


def is_between_turns() -> int:
    """In the set-up, or once the turn's boosts have ended. A delay of one turn is then no delay."""
    return S[AGED] == S[TURN]


def boost(cell: int, base: int, target: int, amount: int, turns: int, delay: int) -> None:
    """Add to a stat for one turn or more, this one included."""
    if not amount:
        return
    if delay <= is_between_turns():
        add_bonus(cell, base, amount)
    if turns != FOREVER or delay > 0:
        if S[BOOST_COUNT] >= BOOST_ROOM:
            fail(NO_ROOM_FOR_BOOSTS)
        record = BOOSTS + S[BOOST_COUNT] * BOOST_WIDTH
        S[BOOST_COUNT] += 1
        first_turn = S[TURN] + max(delay, 0)
        S[record + BOOST_CELL] = cell
        S[record + BOOST_BASE] = base
        S[record + BOOST_TARGET] = target
        S[record + BOOST_AMOUNT] = amount
        S[record + BOOST_FIRST_TURN] = min(first_turn, LARGEST)
        S[record + BOOST_LAST_TURN] = min(first_turn + turns - 1, LARGEST)


def delete_boost(record: int) -> None:
    S[BOOST_COUNT] -= 1
    last = BOOSTS + S[BOOST_COUNT] * BOOST_WIDTH
    for offset in range(BOOST_WIDTH):
        S[record + offset] = S[last + offset]


def drop_boosts(card: int) -> None:
    for index in range(S[BOOST_COUNT] - 1, -1, -1):
        record = BOOSTS + index * BOOST_WIDTH
        if S[record + BOOST_TARGET] == card:
            delete_boost(record)


def age_boosts() -> None:
    """End the boosts of the turn that is over, and start those of the next."""
    S[AGED] = S[TURN]
    for index in range(S[BOOST_COUNT] - 1, -1, -1):
        record = BOOSTS + index * BOOST_WIDTH
        if S[record + BOOST_LAST_TURN] <= S[TURN]:
            add_bonus(S[record + BOOST_CELL], S[record + BOOST_BASE], -S[record + BOOST_AMOUNT])
            S[FRESH] = 0
            delete_boost(record)
        elif S[record + BOOST_FIRST_TURN] == S[TURN] + 1:
            add_bonus(S[record + BOOST_CELL], S[record + BOOST_BASE], S[record + BOOST_AMOUNT])
            S[FRESH] = 0
