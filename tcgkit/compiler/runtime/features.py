"""What a player sees, as the keys of features for bots to learn from.

A key is a hash of names and values. Keys go into the records from `at` on, and functions give the new `at`.
A card's identity is read only where the viewer knows it, and sides are told apart as mine and theirs.
"""

from tcgkit.compiler.runtime.cells import (
    ABILITY_BIT,
    ACTIVE,
    BOTH,
    DECIDER,
    FIRST_CARD,
    LARGEST,
    LINK_ABILITY,
    LINK_PLAYER,
    LINK_SOURCE,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    PLANNING,
    QUESTION,
    SOURCE,
    STACK_SIZE,
    STEP,
    TRAIL,
    TRAIL_SIZE,
    TURN,
    WORK,
)
from tcgkit.compiler.runtime.feature_cells import (
    AS_KIND,
    AS_NUMBER,
    AS_SLOT,
    AS_THING,
    AS_ZONE,
    EACH_CARD,
    EACH_KIND,
    FIGURE_PEAKS,
    FIGURE_TOTALS,
    FIGURES,
    KIND_KEYS,
    MOST_FIGURES,
    MY_SLOT,
    OTHER_FIGURES,
    PLAN_LENGTH,
    SUBJECT,
    SUBJECT_FIGURES,
    THEIR_SLOT,
    ZONE_DETAIL,
)
from tcgkit.compiler.runtime.generated import (
    card_features,
    kept_features,
    place_key,
    read_figures,
    tally_features,
    value_features,
)
from tcgkit.compiler.runtime.grids import (
    card_in,
    covers,
    distance,
    rows,
    slot_at,
    slot_column,
    slot_row,
    slot_zone,
)
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    FIGURE_COUNT,
    HAS_FIGURINES,
    HAS_GRIDS,
    HAS_SEALS,
    HAS_STACK,
    KIND,
    KNOWN,
    PROMPT_KEYS,
    PROMPT_SORTS,
    RIVAL_FIGURES,
    SCRATCH,
    SIZE,
    SLOT,
    TOP,
    ZONE,
    ZONE_COUNT,
    ZONE_GRID,
    ZONE_HOLDER,
    ZONE_IS_HAND,
    ZONE_KEYS,
)
from tcgkit.compiler.runtime.machine import R, S, T, fill_records
from tcgkit.compiler.runtime.stack import top_link

LONGEST_PLAN = 4
LEAD_STEPS = 12

# The sorts of feature, to keep their keys apart.
OF_MOMENT = 101
OF_TURN = 102
OF_SIZE = 103
OF_KIND = 104
OF_PLACE = 105
OF_TOTAL = 106
OF_PEAK = 107
OF_STACK = 108
OF_SOURCE = 109
OF_PICK = 110
OF_SUBJECT = 111
OF_MARGIN = 112
OF_COLUMN = 113
OF_BEARING = 114
OF_LEAD = 118


def pair(key: int, value: int) -> int:
    mixed = (key + (value & LARGEST) * 0x2F0B4C47) & LARGEST
    return ((mixed * 0x2C1B3C6D) >> 19) & LARGEST


def emit(at: int, key: int, value: int) -> int:
    R[at] = pair(key, value)
    return at + 1


def band(number: int) -> int:
    """Exact up to 8, then four bands to each doubling."""
    size = abs(number)
    doublings = 0
    while size >= 8:
        size >>= 1
        doublings += 4
    return size + doublings if number >= 0 else -size - doublings


def wide_band(number: int) -> int:
    """Exact up to 2, then one band to each doubling."""
    size = abs(number)
    doublings = 0
    while size > 2:
        size >>= 1
        doublings += 2
    return size + doublings if number >= 0 else -size - doublings


def zone_key(zone: int, viewer: int) -> int:
    return ZONE_KEYS[zone] + (ZONE_HOLDER[zone] == viewer)


def slot_key(slot: int, viewer: int) -> int:
    return pair(zone_key(slot_zone(slot), viewer), slot_row(slot) * 16 + slot_column(slot))


def offset_key(start: int, end: int) -> int:
    return (slot_row(end) - slot_row(start)) * 32 + slot_column(end) - slot_column(start)


def kind_key(kind: int) -> int:
    return R[R[SCRATCH + KIND_KEYS] + kind]


def is_seen(thing: int, viewer: int) -> int:
    return thing >= FIRST_CARD and S[KNOWN + thing] & viewer


def thing_key(thing: int, viewer: int) -> int:
    if thing < FIRST_CARD:
        return thing and 1 + (thing == viewer)
    return zone_key(S[ZONE + thing], viewer) + (kind_key(S[KIND + thing]) if S[KNOWN + thing] & viewer else 0)


def value_key(sort: int, value: int, viewer: int) -> int:
    if sort == AS_THING:
        return thing_key(value, viewer)
    if sort == AS_KIND:
        return kind_key(value)
    if sort == AS_ZONE:
        return zone_key(value, viewer)
    if HAS_GRIDS and sort == AS_SLOT:
        return slot_key(value, viewer)
    return band(value) if sort == AS_NUMBER else value


def consider(thing: int, viewer: int) -> None:
    """Make a card the subject. Of several, the last counts."""
    if is_seen(thing, viewer):
        R[SCRATCH + SUBJECT] = thing


def lead_features(at: int, key: int, mine: int, theirs: int) -> int:
    """One feature is repeated in proportion to the lead, so what is learned of one lead holds for all."""
    at = emit(at, key, band(mine - theirs))
    for _ in range(LEAD_STEPS * abs(mine - theirs) // (abs(mine) + abs(theirs) + LEAD_STEPS // 2)):
        at = emit(at, key + OF_LEAD, mine > theirs)
    return at


def bearing() -> int:
    """The way from the viewer's figure to the opponent's, as far as two steps."""
    down = slot_row(R[SCRATCH + THEIR_SLOT]) - slot_row(R[SCRATCH + MY_SLOT])
    right = slot_column(R[SCRATCH + THEIR_SLOT]) - slot_column(R[SCRATCH + MY_SLOT])
    return max(-1, min(down, 1)) * 8 + max(-2, min(right, 2))


def bearing_features(at: int, key: int, mine: int, theirs: int, viewer: int) -> int:
    R[SCRATCH + MY_SLOT] = mine
    R[SCRATCH + THEIR_SLOT] = theirs
    at = emit(at, key + viewer, offset_key(mine, theirs))
    return emit(at, key + OF_BEARING, distance(mine, theirs))


def aim_features(at: int, key: int, pattern: int) -> int:
    """Whether a pattern laid on the viewer's figure covers the opponent's, or nearly does."""
    if not HAS_FIGURINES:
        return at
    mine = R[SCRATCH + MY_SLOT]
    theirs = R[SCRATCH + THEIR_SLOT]
    nearness = covers(pattern, mine, theirs, 0) + covers(pattern, mine, theirs, 1)
    return emit(at, key + OF_BEARING, nearness + 4 * R[SCRATCH + PLAN_LENGTH])


def detailed_zone_features(at: int, zone: int, key: int, viewer: int) -> int:
    fill_records(SCRATCH + FIGURE_TOTALS, 2 * MOST_FIGURES, 0)
    card = S[BOTTOM + zone]
    while card:
        at = emit(at, key + OF_PLACE, place_key(card) + (S[SLOT + card] & 255))
        if S[KNOWN + card] & viewer:
            at = emit(at, key + OF_KIND, kind_key(S[KIND + card]))
            read_figures(card, SCRATCH + FIGURES)
            for figure in range(FIGURE_COUNT):
                value = max(-LARGEST >> 12, min(R[SCRATCH + FIGURES + figure], LARGEST >> 12))
                R[SCRATCH + FIGURE_TOTALS + figure] += value
                R[SCRATCH + FIGURE_PEAKS + figure] = max(R[SCRATCH + FIGURE_PEAKS + figure], value)
        card = S[ABOVE + card]
    for figure in range(FIGURE_COUNT):
        if R[SCRATCH + FIGURE_TOTALS + figure]:
            at = emit(at, key + OF_TOTAL, band(R[SCRATCH + FIGURE_TOTALS + figure]) * 8 + figure)
            at = emit(at, key + OF_PEAK, band(R[SCRATCH + FIGURE_PEAKS + figure]) * 8 + figure)
    return at


def plan_features(at: int, zone: int, key: int, viewer: int) -> int:
    """A short private pile during a secret choice may be a plan in the making, so its order counts."""
    card = S[BOTTOM + zone]
    while card:
        R[SCRATCH + PLAN_LENGTH] += 1
        at = emit(at, key + OF_PICK, thing_key(card, viewer) + R[SCRATCH + PLAN_LENGTH])
        card = S[ABOVE + card]
    return at


def zone_features(at: int, zone: int, viewer: int) -> int:
    key = zone_key(zone, viewer) * 256
    at = emit(at, key + OF_SIZE, min(S[SIZE + zone], 8 + S[SIZE + zone] // 3))
    at = tally_features(at, zone, key)
    if HAS_SEALS and S[PLANNING] and ZONE_IS_HAND[zone] and ZONE_HOLDER[zone] == viewer:
        at = plan_features(at, zone, key, viewer) if S[SIZE + zone] <= LONGEST_PLAN else at
    detail = R[SCRATCH + ZONE_DETAIL + zone]
    if detail == EACH_CARD:
        return detailed_zone_features(at, zone, key, viewer)
    card = S[BOTTOM + zone] if detail == EACH_KIND else S[TOP + zone]
    while card:
        if S[KNOWN + card] & viewer:
            at = emit(at, key + OF_KIND, kind_key(S[KIND + card]))
            if ZONE_HOLDER[zone] == viewer:
                at = kept_features(at, card, viewer)
        card = S[ABOVE + card]
    return at


def question_features(at: int, viewer: int) -> int:
    """What only the decider is told."""
    if S[SOURCE]:
        at = emit(at, OF_SOURCE, thing_key(S[SOURCE], viewer))
        consider(S[SOURCE], viewer)
    for index in range(S[TRAIL_SIZE]):
        prompt = S[TRAIL + 2 * index]
        value = S[TRAIL + 2 * index + 1]
        key = pair(PROMPT_KEYS[prompt], value_key(PROMPT_SORTS[prompt], value, viewer))
        at = emit(at, OF_PICK, key)
        if PROMPT_SORTS[prompt] == AS_THING:
            consider(value, viewer)
    return at


def position_features(at: int, viewer: int) -> int:
    fill_records(SCRATCH + SUBJECT, SUBJECT_FIGURES - SUBJECT, 0)
    question = PROMPT_KEYS[S[QUESTION]] if S[DECIDER] == viewer else 0
    at = emit(at, question + OF_MOMENT, S[STEP] * 2 + (S[ACTIVE] == viewer))
    at = emit(at, OF_TURN, band(S[TURN]) * 4 + viewer)
    at = value_features(at, viewer)
    for zone in range(2, ZONE_COUNT):
        if S[SIZE + zone]:
            at = zone_features(at, zone, viewer)
    if HAS_STACK and S[STACK_SIZE]:
        link = top_link()
        source = S[link + LINK_SOURCE]
        mine = S[link + LINK_PLAYER] == viewer
        at = emit(at, OF_STACK, min(S[STACK_SIZE], 3) * 4 + 2 * (S[link + LINK_ABILITY] > 0) + mine)
        at = emit(at, OF_STACK + mine, thing_key(source, viewer))
        consider(source, viewer)
    if S[DECIDER] == viewer:
        at = question_features(at, viewer)
    subject = R[SCRATCH + SUBJECT]
    if subject:
        read_figures(subject, SCRATCH + SUBJECT_FIGURES)
        at = card_features(at, subject, OF_SUBJECT, viewer)
    return at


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
    if HAS_FIGURINES and sort == AS_THING:
        at = emit(at, whole + OF_BEARING + viewer, bearing())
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
