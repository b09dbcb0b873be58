"""Values that an effect has read from a secret and keeps in a name.

A name's guard is 0 until then. The latest such reads are listed, each with the guard that it belongs to, and
a decision by a player who still doesn't know the secret spoils it.
"""

from tcgkit.compiler.runtime.cells import SECRET_HELD, SITE
from tcgkit.compiler.runtime.clue_cells import (
    HOLD_BLIND,
    HOLD_GUARD,
    HOLD_ROOM,
    HOLD_SECRET,
    HOLD_SPOILED,
    HOLD_WIDTH,
)
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.layout import EVERYONE, FIRST_CARD, HAS_HELD, HOLD_COUNT, HOLDS, KNOWN
from tcgkit.compiler.runtime.machine import R, S, inline, rare
from tcgkit.compiler.runtime.sight import knowers_of


def in_the_know(secret: int) -> int:
    """A secret is the address of the mask of its knowers, or minus a zone, or 0 if it is never shown."""
    return S[secret] if secret > 0 else knowers_of(-secret) if secret else 0


def hold(guard: int, secret: int, told: int) -> int:
    """Gives the guard, which is new if it was 0."""
    blind = EVERYONE & ~in_the_know(secret) & ~told
    if not blind:
        return guard
    entry = HOLDS + S[HOLD_COUNT] % HOLD_ROOM * HOLD_WIDTH
    S[HOLD_COUNT] += 1
    S[entry + HOLD_GUARD] = guard or S[HOLD_COUNT]
    S[entry + HOLD_SECRET] = secret
    S[entry + HOLD_BLIND] = blind
    S[entry + HOLD_SPOILED] = 0
    return S[entry + HOLD_GUARD]


@inline
def hold_card(guard: int, card: int) -> int:
    return hold(guard, KNOWN + card, 0) if card >= FIRST_CARD and S[KNOWN + card] != EVERYONE else guard


def knowers_of_held(guard: int) -> int:
    """Those who know all that a name was read from."""
    knowers = EVERYONE
    is_listed = not guard
    for entry in range(HOLDS, HOLDS + HAS_HELD * HOLD_ROOM * HOLD_WIDTH, HOLD_WIDTH):
        if guard and S[entry + HOLD_GUARD] == guard:
            is_listed = True
            knowers &= ~S[entry + HOLD_BLIND] | in_the_know(S[entry + HOLD_SECRET])
    return knowers * is_listed


@inline
def before_decision(player: int) -> None:
    if HAS_HELD and S[HOLD_COUNT]:
        spoil_held(player)


@rare
def spoil_held(player: int) -> None:
    for entry in range(HOLDS, HOLDS + min(S[HOLD_COUNT], HOLD_ROOM) * HOLD_WIDTH, HOLD_WIDTH):
        S[entry + HOLD_BLIND] &= ~in_the_know(S[entry + HOLD_SECRET])
        S[entry + HOLD_SPOILED] |= S[entry + HOLD_BLIND] & player


@inline
def held(value: int, guard: int, site: int) -> int:
    if HAS_HELD and guard:
        check_held(guard, site)
    return value


@rare
def check_held(guard: int, site: int) -> None:
    for entry in range(HOLDS, HOLDS + HOLD_ROOM * HOLD_WIDTH, HOLD_WIDTH):
        if S[entry + HOLD_GUARD] == guard and S[entry + HOLD_SPOILED]:
            R[SITE] = site
            fail(SECRET_HELD)
