"""What the bots ask a game for: the features of a decision, and of the secrets in a world."""

from tcgkit.compiler.runtime.cells import (
    COURSE,
    DECIDER,
    LARGEST,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_WIDTH,
    OPTIONS,
    WORK,
)
from tcgkit.compiler.runtime.feature_cells import EXACT, NAME_FEATURE
from tcgkit.compiler.runtime.feature_keys import OF_MOMENT, OF_SECRET, card_key, mark, pair, zone_key
from tcgkit.compiler.runtime.holders import face
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    FEATURES,
    HAS_SUITS,
    KIND_TYPE,
    KNOWN,
    NOTED,
    PROMPT_KEYS,
    SCRATCH,
    SEATS,
    THINGS,
    ZONE_COUNT,
)
from tcgkit.compiler.runtime.machine import R, S, T, fill_records
from tcgkit.compiler.runtime.option_features import option_features
from tcgkit.compiler.runtime.position_features import position_features
from tcgkit.compiler.runtime.suit_features import chain_suits


def position_print(start: int, end: int) -> int:
    """A hash of a position's features, in any order, and of all that was done in the open to reach it."""
    total = S[COURSE]
    for at in range(start, end):
        total += pair(R[FEATURES + at] & LARGEST, 0)
    return total & LARGEST


def describe(viewer: int, start: int, with_options: int, handicap: int) -> int:
    """Write the features of the position, and of each option if the viewer decides. Gives where they end.

    From `start` come the bounds of those groups, one more than there are groups, and then the features.
    `handicap` is a key for what the viewer is forbidden, so that they can learn to play otherwise then.
    """
    R[WORK] = 0
    fill_records(NOTED, THINGS, 0)
    if HAS_SUITS:
        chain_suits(viewer)
    count = S[OPTION_COUNT] if with_options and S[DECIDER] == viewer else 0
    R[FEATURES + start] = start + count + 2
    at = position_features(R[FEATURES + start], viewer)
    if handicap:
        at = mark(at, handicap, 0)
    exact = 0
    if R[SCRATCH + EXACT]:
        exact = position_print(R[FEATURES + start], at)
        at = mark(at, exact, 0)
    for index in range(count):
        R[FEATURES + start + index + 1] = at
        option = OPTIONS + index * OPTION_WIDTH
        name = at + NAME_FEATURE
        at = option_features(at, option, viewer)
        if handicap:
            at = mark(at, handicap, R[FEATURES + name])
            at = mark(at, handicap + OF_MOMENT, PROMPT_KEYS[S[option + OPTION_PROMPT]])
        if exact:
            at = mark(at, exact, R[FEATURES + name])
    R[FEATURES + start + count + 1] = at
    return at


def describe_secrets(viewer: int, at: int) -> int:
    """Write features of the cards that others know and the viewer doesn't. Gives where they end.

    A bot that plays asks this only of worlds that it has redrawn.
    """
    for zone in range(SEATS, ZONE_COUNT):
        key = zone_key(zone, viewer) * 256 + OF_SECRET
        card = S[BOTTOM + zone]
        while card:
            if S[KNOWN + card] and not S[KNOWN + card] & viewer:
                at = mark(at, key, card_key(card))
                at = mark(at, key, T[KIND_TYPE + face(card)])
            card = S[ABOVE + card]
    return at
