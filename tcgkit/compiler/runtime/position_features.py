"""The features of a position, as one player sees it."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    DECIDER,
    LATEST,
    LATEST_ROOM,
    LINK_ABILITY,
    LINK_PLAYER,
    LINK_SOURCE,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_WIDTH,
    OPTIONS,
    OUT,
    PLAYER_BITS,
    QUESTION,
    REVERSED,
    SOURCE,
    STACK_SIZE,
    STEP,
    TRAIL,
    TRAIL_SIZE,
    TURN,
)
from tcgkit.compiler.runtime.feature_cells import AS_THING, FIGURE_TOTALS, LAST_PICK, SUBJECT, WHOLE
from tcgkit.compiler.runtime.feature_keys import (
    OF_AGE,
    OF_HISTORY,
    OF_LEAD,
    OF_MOMENT,
    OF_OFFER,
    OF_PICK,
    OF_SEAT,
    OF_SOURCE,
    OF_STACK,
    OF_SUBJECT,
    OF_TURN,
    band,
    emit,
    emit_times,
    is_seen,
    mark,
    measure,
    pair,
    seat_key,
    side_key,
    thing_key,
    value_key,
)
from tcgkit.compiler.runtime.figures import note_figures
from tcgkit.compiler.runtime.generated import card_features, player_features, value_features
from tcgkit.compiler.runtime.layout import HAS_STACK, PROMPT_KEYS, PROMPT_SORTS, SCRATCH, SEATS
from tcgkit.compiler.runtime.machine import R, S, fill_records
from tcgkit.compiler.runtime.stack import top_link
from tcgkit.compiler.runtime.zone_features import table_features

LEAD_STEPS = 12
RECENT = 4  # turns


def consider(thing: int, viewer: int) -> None:
    """Make a card the subject. Of several, the last counts."""
    if is_seen(thing, viewer):
        R[SCRATCH + SUBJECT] = thing


def lead_features(at: int, key: int, mine: int, theirs: int) -> int:
    """One feature counts in proportion to the lead, so what is learned of one lead holds for all."""
    at = emit(at, key, band(mine - theirs))
    at = measure(at, key, 0, band(mine) * WHOLE // 8)
    at = measure(at, key, 1, band(theirs) * WHOLE // 8)
    steps = LEAD_STEPS * abs(mine - theirs) // (abs(mine) + abs(theirs) + LEAD_STEPS // 2)
    return emit_times(at, key + OF_LEAD, mine > theirs, steps)


def count_features(at: int, key: int, number: int) -> int:
    """A number close to the turn's is likely to be a turn, and then what matters is how long ago it was."""
    is_recent = abs(number - S[TURN]) <= RECENT
    banded = band(number)
    return emit(at, key + OF_AGE * is_recent, number - S[TURN] if is_recent else banded)


def history_features(at: int, viewer: int) -> int:
    """The last action taken in the open, the last two, and so on."""
    key = OF_HISTORY
    for index in range(LATEST_ROOM):
        action = S[LATEST + index]
        key = pair(key, PROMPT_KEYS[action >> PLAYER_BITS] + side_key(action % (1 << PLAYER_BITS), viewer))
        at = mark(at, key, 0)
    return at


def seating_features(at: int, viewer: int) -> int:
    """Round a larger table: whose turn it is, who acted last, and how each of the others stands."""
    at = mark(at, seat_key(OF_TURN, S[ACTIVE], viewer), S[STEP] * 2 + S[REVERSED])
    if S[LATEST]:
        latest = S[LATEST] % (1 << PLAYER_BITS)
        at = mark(at, seat_key(OF_HISTORY, latest, viewer), PROMPT_KEYS[S[LATEST] >> PLAYER_BITS])
    for seat in range(SEATS):
        if S[OUT] >> seat & 1:
            at = mark(at, OF_SEAT, side_key(1 << seat, viewer))
            at = mark(at, seat_key(OF_SEAT, 1 << seat, viewer), 0)
        elif 1 << seat != viewer:
            at = player_features(at, seat_key(0, 1 << seat, viewer), 1 << seat, viewer)
    return at


def question_features(at: int, viewer: int) -> int:
    """What only the decider is told."""
    last = -1
    for index in range(S[OPTION_COUNT]):
        prompt = S[OPTIONS + index * OPTION_WIDTH + OPTION_PROMPT]
        if prompt != last:
            at = mark(at, OF_OFFER, PROMPT_KEYS[prompt])
        last = prompt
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
    fill_records(SCRATCH + SUBJECT, FIGURE_TOTALS - SUBJECT, 0)
    question = PROMPT_KEYS[S[QUESTION]] if S[DECIDER] == viewer else 0
    at = emit(at, question + OF_MOMENT, S[STEP] * 2 + (S[ACTIVE] == viewer))
    at = emit(at, OF_TURN, band(S[TURN]) * 4 + viewer)
    at = value_features(at, viewer)
    at = table_features(at, viewer)
    at = history_features(at, viewer)
    if SEATS > 2:
        at = seating_features(at, viewer)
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
        note_figures(subject, viewer)
        at = card_features(at, subject, OF_SUBJECT, viewer)
    return at
