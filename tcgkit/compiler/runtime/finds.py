"""Hidden cards that a rule has found by a test, and keeps while a player may have to decide.

A list of those that passed would tell a redraw how many did. So all that were tested are listed, and a second
list follows with a verdict for each: whether it passed, and the mask of the kinds that would have.
"""

from tcgkit.compiler.runtime.cells import IN_PLAY, NOTHING
from tcgkit.compiler.runtime.clue_cells import FIND_REDRAWS, FIND_SHUFFLES, FIND_VERDICTS
from tcgkit.compiler.runtime.clues import has_kind
from tcgkit.compiler.runtime.layout import (
    FIND_MASK_COUNT,
    FIND_MASKS,
    FORMER_KIND,
    HAS_TRANSFORMS,
    KIND,
    MASK_ROOM,
    MASK_WIDTH,
    NEW_MASK,
    REDRAWS,
    SHUFFLES,
)
from tcgkit.compiler.runtime.lists import append, new_list
from tcgkit.compiler.runtime.machine import R, S, rare
from tcgkit.compiler.runtime.recall import end_test


def new_verdicts() -> int:
    verdicts = new_list()
    append(verdicts, S[REDRAWS])
    append(verdicts, S[SHUFFLES])
    return verdicts


def verdicts_of(tested: int) -> int:
    return tested + 1 + S[tested]


def verdict_of(tested: int, card: int) -> int:
    """Its address, or 0 if the card wasn't tested."""
    for index in range(S[tested]):
        if S[tested + 1 + index] == card:
            return verdicts_of(tested) + FIND_VERDICTS + index
    return 0


def find_mask(mask: int) -> int:
    return FIND_MASKS + (mask - 1) * MASK_WIDTH


@rare
def end_find(tested: int, card: int) -> None:
    """The card would have passed as any of the kinds in the new mask. The latest such masks are kept."""
    end_test(card, NOTHING)
    kept = 0
    for mask in range(1, min(S[FIND_MASK_COUNT], MASK_ROOM) + 1):
        differs = 0
        for word in range(MASK_WIDTH):
            differs |= S[find_mask(mask) + word] ^ R[NEW_MASK + word]
        kept = kept if differs else mask
    if not kept:
        kept = S[FIND_MASK_COUNT] % MASK_ROOM + 1
        S[FIND_MASK_COUNT] += 1
        for word in range(MASK_WIDTH):
            S[find_mask(kept) + word] = R[NEW_MASK + word]
    S[verdict_of(tested, card)] |= kept << 1


def is_redrawn(tested: int) -> int:
    return S[verdicts_of(tested) + FIND_REDRAWS] != S[REDRAWS]


def was_found(tested: int, card: int) -> int:
    """A card that has been redrawn, or is supposed to be of another kind, is judged by its mask."""
    cell = verdict_of(tested, card)
    verdict = S[cell] if cell else 0
    # Using the cards that were found doesn't show where a shuffle has put the others.
    is_placed = verdict & 1 or S[verdicts_of(tested) + FIND_SHUFFLES] == S[SHUFFLES]
    is_supposed = not R[IN_PLAY] and is_placed and not (HAS_TRANSFORMS and S[FORMER_KIND + card])
    if verdict >> 1 and (is_supposed or is_redrawn(tested)):
        return has_kind(find_mask(verdict >> 1), S[KIND + card])
    return verdict & 1
