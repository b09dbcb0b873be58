"""Features for planning: how the players' figures lie, and what a secret plan has spent and done so far."""

from tcgkit.compiler.runtime.cells import FIRST, LARGEST, NOTHING
from tcgkit.compiler.runtime.feature_cells import (
    MEANS,
    MOST_FIGURES,
    MOST_MEANS,
    MY_SLOT,
    PLAN_LENGTH,
    PLAN_PRINT,
    PLAN_TOTALS,
    THEIR_SLOT,
)
from tcgkit.compiler.runtime.feature_keys import (
    OF_BEARING,
    OF_COURSE,
    OF_MEANS,
    OF_PICK,
    bounded,
    emit,
    offset_key,
    pair,
    thing_key,
)
from tcgkit.compiler.runtime.figures import figure_of, note_figures
from tcgkit.compiler.runtime.generated import printed_key
from tcgkit.compiler.runtime.grids import distance, pattern_gap, slot_column, slot_row
from tcgkit.compiler.runtime.layout import ABOVE, BOTTOM, HAS_FIGURINES, KNOWN, RIVAL_FIGURES, SCRATCH
from tcgkit.compiler.runtime.machine import R, S, inline

AMPLE = 4  # times what is needed


def rows_down() -> int:
    """From the viewer's figure to the opponent's."""
    return slot_row(R[SCRATCH + THEIR_SLOT]) - slot_row(R[SCRATCH + MY_SLOT])


def columns_right() -> int:
    return slot_column(R[SCRATCH + THEIR_SLOT]) - slot_column(R[SCRATCH + MY_SLOT])


def facing(viewer: int) -> int:
    """The way to the opponent's figure, mirrored for the second seat, so that both learn the same things."""
    return rows_down() * 32 + (columns_right() if viewer == FIRST else -columns_right())


def course(viewer: int) -> int:
    """Where the figures stand, and what the plan so far may do about it."""
    return pair(R[SCRATCH + PLAN_PRINT], facing(viewer))


def bearing() -> int:
    """The way from the viewer's figure to the opponent's, as far as two steps."""
    return max(-1, min(rows_down(), 1)) * 8 + max(-2, min(columns_right(), 2))


def bearing_features(at: int, key: int, mine: int, theirs: int, viewer: int) -> int:
    R[SCRATCH + MY_SLOT] = mine
    R[SCRATCH + THEIR_SLOT] = theirs
    at = emit(at, key + viewer, offset_key(mine, theirs))
    at = emit(at, key + OF_COURSE, facing(viewer))
    return emit(at, key + OF_BEARING, distance(mine, theirs))


def aim_features(at: int, key: int, pattern: int, viewer: int) -> int:
    """Whether a pattern laid on the viewer's figure covers the opponent's, or nearly does."""
    if not HAS_FIGURINES:
        return at
    mine = R[SCRATCH + MY_SLOT]
    theirs = R[SCRATCH + THEIR_SLOT]
    at = emit(at, key + OF_COURSE + pattern * 256, course(viewer))
    nearness = max(0, 2 - pattern_gap(pattern, mine, theirs))
    return emit(at, key + OF_BEARING, nearness + 4 * R[SCRATCH + PLAN_LENGTH])


@inline
def cover_feature(at: int, key: int, needed: int, figure: int, means: int) -> int:
    times = min(max(0, R[SCRATCH + MEANS + means]) // needed, AMPLE)
    return emit(at, key + OF_MEANS, (times * MOST_FIGURES + figure) * 2 * MOST_MEANS + means)


def means_features(at: int, key: int, card: int) -> int:
    """How many times over the players' numbers cover the plan's figures, with those of one more card."""
    for figure in range(RIVAL_FIGURES):
        more = figure_of(card, figure) if card else 0
        needed = R[SCRATCH + PLAN_TOTALS + figure] + more
        if needed > 0 and (more or not card):
            for means in range(2 * MOST_MEANS):
                at = cover_feature(at, key, needed, figure, means)
    return at


def plan_features(at: int, zone: int, key: int, viewer: int) -> int:
    """A short private pile during a secret choice may be a plan in the making, so its order counts."""
    card = S[BOTTOM + zone]
    while card:
        R[SCRATCH + PLAN_LENGTH] += 1
        at = emit(at, key + OF_PICK, thing_key(card, viewer) + R[SCRATCH + PLAN_LENGTH])
        if S[KNOWN + card] & viewer:
            R[SCRATCH + PLAN_PRINT] = (R[SCRATCH + PLAN_PRINT] + printed_key(card)) & LARGEST
            note_figures(card, viewer)
            for figure in range(RIVAL_FIGURES):
                R[SCRATCH + PLAN_TOTALS + figure] += bounded(figure_of(card, figure))
        card = S[ABOVE + card]
    if HAS_FIGURINES:
        at = emit(at, OF_COURSE, course(viewer))
    return means_features(at, key, NOTHING)
