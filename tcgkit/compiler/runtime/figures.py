"""A card's figures: the numbers that features add up and compare."""

from tcgkit.compiler.runtime.feature_cells import MOST_FIGURES, NOTED_CARDS, NOTED_FIGURES, NOTED_ROOM
from tcgkit.compiler.runtime.feature_keys import OF_MARGIN, emit, wide_band
from tcgkit.compiler.runtime.generated import read_figures
from tcgkit.compiler.runtime.layout import FIGURE_COUNT, RIVAL_FIGURES, SCRATCH
from tcgkit.compiler.runtime.machine import R


def note_figures(card: int, to: int, viewer: int) -> None:
    """Copy them into the records. Modifiers make them dear to read, so one description reads each once."""
    entry = card & (NOTED_ROOM - 1)
    noted = SCRATCH + NOTED_FIGURES + entry * MOST_FIGURES
    if R[SCRATCH + NOTED_CARDS + entry] != card:
        R[SCRATCH + NOTED_CARDS + entry] = card
        read_figures(card, noted, viewer)
    for figure in range(FIGURE_COUNT):
        R[to + figure] = R[noted + figure]


def margin_features(at: int, key: int, ours: int, theirs: int) -> int:
    """By how much each figure of one card passes each of another's."""
    for one in range(RIVAL_FIGURES):
        if R[ours + one]:
            for other in range(RIVAL_FIGURES):
                if R[theirs + other]:
                    margin = wide_band(R[ours + one] - R[theirs + other])
                    at = emit(at, key + OF_MARGIN, (margin * MOST_FIGURES + one) * MOST_FIGURES + other)
    return at
