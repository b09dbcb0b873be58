"""What each player has ruled out for a secret value, by the use that the rules made of it.

A secret is named by the address of the mask of its knowers, and its values by their distance from the least.
"""

from tcgkit.compiler.runtime.cells import CHANCE_STREAM
from tcgkit.compiler.runtime.chance import below
from tcgkit.compiler.runtime.clue_cells import MASK_BITS, RULED_OUT_ROOM, RULED_OUT_WIDTH
from tcgkit.compiler.runtime.clues import has_kind
from tcgkit.compiler.runtime.layout import RULED_OUT, SEATS, SECRET_VALUES
from tcgkit.compiler.runtime.machine import S, fill
from tcgkit.compiler.runtime.recall import recalling


def ruled_out(secret: int, seat: int) -> int:
    return RULED_OUT + ((secret - SECRET_VALUES) * SEATS + seat) * RULED_OUT_WIDTH


def hide_value(secret: int, knowers: int) -> None:
    S[secret] = knowers
    if recalling():
        fill(ruled_out(secret, 0), SEATS * RULED_OUT_WIDTH, 0)


def rule_out(secret: int, viewers: int, value: int) -> None:
    for seat in range(SEATS):
        if viewers >> seat & 1:
            S[ruled_out(secret, seat) + value // MASK_BITS] |= 1 << value % MASK_BITS


def redraw_value(secret: int, viewer: int, count: int) -> int:
    """One of the values that the viewer hasn't ruled out. What the others had is of the true world."""
    own = 0
    for seat in range(SEATS):
        if viewer >> seat & 1:
            own = ruled_out(secret, seat)
        else:
            fill(ruled_out(secret, seat), RULED_OUT_WIDTH, 0)
    if count > RULED_OUT_ROOM:
        return below(CHANCE_STREAM, count)
    left = count
    for value in range(count):
        left -= has_kind(own, value)
    left = below(CHANCE_STREAM, left)
    for value in range(count):
        left -= not has_kind(own, value)
        if left < 0:
            return value
    return 0
