"""The features of a position, as one player sees it."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    DECIDER,
    LINK_ABILITY,
    LINK_PLAYER,
    LINK_SOURCE,
    PLANNING,
    QUESTION,
    SOURCE,
    STACK_SIZE,
    STEP,
    TRAIL,
    TRAIL_SIZE,
    TURN,
)
from tcgkit.compiler.runtime.feature_cells import (
    AS_THING,
    EACH_CARD,
    EACH_KIND,
    FIGURE_PEAKS,
    FIGURE_TOTALS,
    FIGURES,
    LAST_PICK,
    MOST_FIGURES,
    SUBJECT,
    SUBJECT_FIGURES,
    ZONE_DETAIL,
)
from tcgkit.compiler.runtime.feature_keys import (
    OF_AGE,
    OF_KIND,
    OF_LEAD,
    OF_MOMENT,
    OF_PEAK,
    OF_PICK,
    OF_PLACE,
    OF_SIZE,
    OF_SOURCE,
    OF_STACK,
    OF_SUBJECT,
    OF_TOTAL,
    OF_TURN,
    band,
    bounded,
    emit,
    is_seen,
    kind_key,
    pair,
    thing_key,
    value_key,
    zone_key,
)
from tcgkit.compiler.runtime.generated import (
    card_features,
    place_key,
    read_figures,
    state_features,
    tally_features,
    value_features,
)
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    FIGURE_COUNT,
    HAS_SEALS,
    HAS_STACK,
    KIND,
    KNOWN,
    PROMPT_KEYS,
    PROMPT_SORTS,
    SCRATCH,
    SIZE,
    SLOT,
    TOP,
    ZONE_COUNT,
    ZONE_HOLDER,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records
from tcgkit.compiler.runtime.plan_features import plan_features
from tcgkit.compiler.runtime.stack import top_link

LONGEST_PLAN = 4
LEAD_STEPS = 12
RECENT = 4  # turns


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


def count_features(at: int, key: int, number: int) -> int:
    """A number close to the turn's is likely to be a turn, and then what matters is how long ago it was."""
    if abs(number - S[TURN]) <= RECENT:
        return emit(at, key + OF_AGE, number - S[TURN])
    return emit(at, key, band(number))


def detailed_zone_features(at: int, zone: int, key: int, viewer: int) -> int:
    fill_records(SCRATCH + FIGURE_TOTALS, 2 * MOST_FIGURES, 0)
    card = S[BOTTOM + zone]
    while card:
        at = emit(at, key + OF_PLACE, place_key(card) + (S[SLOT + card] & 255))
        if S[KNOWN + card] & viewer:
            at = emit(at, key + OF_KIND, kind_key(S[KIND + card]))
            read_figures(card, SCRATCH + FIGURES)
            for figure in range(FIGURE_COUNT):
                value = bounded(R[SCRATCH + FIGURES + figure])
                R[SCRATCH + FIGURE_TOTALS + figure] += value
                R[SCRATCH + FIGURE_PEAKS + figure] = max(R[SCRATCH + FIGURE_PEAKS + figure], value)
        card = S[ABOVE + card]
    for figure in range(FIGURE_COUNT):
        if R[SCRATCH + FIGURE_TOTALS + figure]:
            at = emit(at, key + OF_TOTAL, band(R[SCRATCH + FIGURE_TOTALS + figure]) * 8 + figure)
            at = emit(at, key + OF_PEAK, band(R[SCRATCH + FIGURE_PEAKS + figure]) * 8 + figure)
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
            if ZONE_HOLDER[zone] == viewer or not ZONE_IS_HAND[zone]:
                at = state_features(at, card, key, viewer)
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
        R[SCRATCH + LAST_PICK] = 0 if PROMPT_SORTS[prompt] == AS_THING else key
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
