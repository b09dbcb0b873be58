"""Modifiers with a duration. A boost adds to a bonus cell, and a record takes it back."""

from tcgkit.compiler.runtime.cells import (
    BOOST_AMOUNT,
    BOOST_CELL,
    BOOST_COUNT,
    BOOST_FIRST_TURN,
    BOOST_LAST_TURN,
    BOOST_TARGET,
    BOOST_WIDTH,
    LARGEST,
    NO_ROOM_FOR_BOOSTS,
    SITE,
    TURN,
)
from tcgkit.compiler.runtime.guards import fail, fit
from tcgkit.compiler.runtime.layout import BOOST_ROOM, BOOSTS
from tcgkit.compiler.runtime.machine import R, S


def boost(cell: int, target: int, amount: int, turns: int, delay: int) -> None:
    """Add to a stat for `turns` turns, this one included, or for good if `turns` is negative."""
    if not turns or not amount:
        return
    if delay <= 0:
        S[cell] = fit(S[cell] + amount, R[SITE])
    if turns > 0 or delay > 0:
        if S[BOOST_COUNT] >= BOOST_ROOM:
            fail(NO_ROOM_FOR_BOOSTS)
        record = BOOSTS + S[BOOST_COUNT] * BOOST_WIDTH
        S[BOOST_COUNT] += 1
        first_turn = S[TURN] + max(delay, 0)
        S[record + BOOST_CELL] = cell
        S[record + BOOST_TARGET] = target
        S[record + BOOST_AMOUNT] = amount
        S[record + BOOST_FIRST_TURN] = min(first_turn, LARGEST)
        S[record + BOOST_LAST_TURN] = min(first_turn + turns - 1, LARGEST) if turns > 0 else LARGEST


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
    for index in range(S[BOOST_COUNT] - 1, -1, -1):
        record = BOOSTS + index * BOOST_WIDTH
        if S[record + BOOST_LAST_TURN] <= S[TURN]:
            S[S[record + BOOST_CELL]] -= S[record + BOOST_AMOUNT]
            delete_boost(record)
        elif S[record + BOOST_FIRST_TURN] == S[TURN] + 1:
            S[S[record + BOOST_CELL]] += S[record + BOOST_AMOUNT]
