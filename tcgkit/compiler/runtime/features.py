"""What bots learn from: the features of each option, after those of the position."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_BIT,
    ACTIVE,
    BOTH,
    DECIDER,
    FIRST_CARD,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    PLANNING,
    QUESTION,
    STEP,
    WORK,
)
from tcgkit.compiler.runtime.feature_cells import (
    AS_SLOT,
    AS_THING,
    FIGURES,
    LAST_PICK,
    MOST_FIGURES,
    OTHER_FIGURES,
    PLAN_LENGTH,
    SUBJECT,
    SUBJECT_FIGURES,
)
from tcgkit.compiler.runtime.feature_keys import (
    OF_BEARING,
    OF_COLUMN,
    OF_COURSE,
    OF_MARGIN,
    OF_MOMENT,
    OF_PICK,
    OF_PLACE,
    OF_SEQUEL,
    OF_SUBJECT,
    emit,
    pair,
    slot_key,
    thing_key,
    value_key,
    wide_band,
    zone_key,
)
from tcgkit.compiler.runtime.generated import (
    card_features,
    place_key,
    read_figures,
)
from tcgkit.compiler.runtime.grids import (
    card_in,
    rows,
    slot_at,
    slot_column,
    slot_row,
)
from tcgkit.compiler.runtime.layout import (
    HAS_FIGURINES,
    HAS_GRIDS,
    HAS_SEALS,
    KNOWN,
    PROMPT_KEYS,
    PROMPT_SORTS,
    RIVAL_FIGURES,
    SCRATCH,
    SIZE,
    SLOT,
    ZONE,
    ZONE_COUNT,
    ZONE_GRID,
    ZONE_HOLDER,
)
from tcgkit.compiler.runtime.machine import R, S, T
from tcgkit.compiler.runtime.plan_features import bearing, course, means_features
from tcgkit.compiler.runtime.position_features import position_features


def margin_features(at: int, key: int, ours: int, theirs: int) -> int:
    """By how much each figure of one card passes each of another's."""
    for one in range(RIVAL_FIGURES):
        if R[ours + one]:
            for other in range(RIVAL_FIGURES):
                if R[theirs + other]:
                    margin = wide_band(R[ours + one] - R[theirs + other])
                    at = emit(at, key + OF_MARGIN, (margin * MOST_FIGURES + one) * MOST_FIGURES + other)
    return at


def column_features(at: int, key: int, slot: int, figures: int, viewer: int) -> int:
    """What stands in a slot's column in every grid, and how those of the opponent compare with `figures`."""
    at = emit(at, key + OF_PLACE, slot_key(slot, viewer))
    for zone in range(2, ZONE_COUNT):
        if ZONE_GRID[zone] and S[SIZE + zone]:
            for row in range(1, rows(zone) + 1):
                other = slot_at(zone, row, slot_column(slot))
                card = card_in(other)
                if card and other != slot:
                    where = pair(key + OF_COLUMN, zone_key(zone, viewer) + row * 32 + slot_row(slot) * 2)
                    at = emit(at, where, place_key(card))
                    if figures and ZONE_HOLDER[zone] == BOTH - viewer and S[KNOWN + card] & viewer:
                        read_figures(card, SCRATCH + OTHER_FIGURES)
                        at = margin_features(at, where, figures, SCRATCH + OTHER_FIGURES)
    return at


def offered_card_features(at: int, key: int, card: int, viewer: int) -> int:
    key = pair(key, zone_key(S[ZONE + card], viewer))
    at = emit(at, key + OF_PLACE, place_key(card))
    figures = 0
    if S[KNOWN + card] & viewer:
        at = card_features(at, card, key, viewer)
        figures = SCRATCH + FIGURES
        read_figures(card, figures)
        if HAS_SEALS and S[PLANNING]:
            at = means_features(at, key, figures)
        if R[SCRATCH + SUBJECT]:
            at = margin_features(at, key, SCRATCH + SUBJECT_FIGURES, figures)
    if HAS_GRIDS and S[SLOT + card]:
        at = column_features(at, key, S[SLOT + card], figures, viewer)
    return at


def option_features(at: int, option: int, viewer: int) -> int:
    prompt = S[option + OPTION_PROMPT]
    value = S[option + OPTION_VALUE]
    sort = PROMPT_SORTS[prompt]
    key = PROMPT_KEYS[prompt]
    subject = R[SCRATCH + SUBJECT]
    whole = pair(key, value_key(sort, value, viewer))
    ability = S[option + OPTION_ABILITY]
    at = emit(at, key + OF_MOMENT, PROMPT_KEYS[S[QUESTION]] + S[STEP] * 2 + (S[ACTIVE] == viewer))
    at = emit(at, whole, T[ability + ABILITY_BIT] if ability else 0)
    side = whole
    if sort == AS_THING and value >= FIRST_CARD:
        at = offered_card_features(at, key, value, viewer)
        side = key + zone_key(S[ZONE + value], viewer)
    elif HAS_GRIDS and sort == AS_SLOT and value:
        at = column_features(at, key, value, subject and SCRATCH + SUBJECT_FIGURES, viewer)
    if subject:
        at = emit(at, side + OF_SUBJECT, thing_key(subject, viewer) + (sort == AS_THING and value == subject))
    if R[SCRATCH + LAST_PICK]:
        at = emit(at, whole + OF_SEQUEL, R[SCRATCH + LAST_PICK])
    if HAS_FIGURINES and sort == AS_THING:
        at = emit(at, whole + OF_BEARING + viewer, bearing())
        at = emit(at, whole + OF_COURSE, course(viewer))
        at = emit(at, whole + OF_PICK, R[SCRATCH + PLAN_LENGTH])
    return at


def describe(viewer: int, start: int, with_options: int) -> int:
    """Write the features of the position, and of each option if the viewer decides. Gives where they end.

    From `start` come the bounds of those groups, one more than there are groups, and then the keys.
    """
    R[WORK] = 0
    count = S[OPTION_COUNT] if with_options and S[DECIDER] == viewer else 0
    at = start + count + 2
    R[start] = at
    at = position_features(at, viewer)
    R[start + 1] = at
    for index in range(count):
        at = option_features(at, OPTIONS + index * OPTION_WIDTH, viewer)
        R[start + index + 2] = at
    return at
