"""A card's figures: the numbers that features add up and compare."""

from tcgkit.compiler.runtime.feature_cells import MOST_FIGURES
from tcgkit.compiler.runtime.feature_keys import OF_MARGIN, emit, wide_band
from tcgkit.compiler.runtime.generated import read_figures
from tcgkit.compiler.runtime.layout import NOTED, NOTED_FIGURES, RIVAL_FIGURES
from tcgkit.compiler.runtime.machine import R, inline


@inline
def note_figures(card: int, viewer: int) -> None:
    """Put them in the records. Modifiers make them dear to read, so one description reads each once."""
    if not R[NOTED + card]:
        R[NOTED + card] = 1
        read_figures(card, viewer)


def figure_of(card: int, figure: int) -> int:
    """Of a card that has been noted."""
    return R[NOTED_FIGURES + card * MOST_FIGURES + figure]


@inline
def margin_feature(at: int, key: int, ours: int, theirs: int, which: int) -> int:
    if not theirs:
        return at
    return emit(at, key + OF_MARGIN, wide_band(ours - theirs) * MOST_FIGURES * MOST_FIGURES + which)


def margin_features(at: int, key: int, ours: int, theirs: int) -> int:
    """By how much each figure of one card passes each of another's."""
    for one in range(RIVAL_FIGURES):
        own = figure_of(ours, one)
        if own:
            for other in range(RIVAL_FIGURES):
                at = margin_feature(at, key, own, figure_of(theirs, other), one * MOST_FIGURES + other)
    return at
