"""The features of an option, as the player who decides sees it."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_BIT,
    ACTIVE,
    NOTHING,
    OPTION_ABILITY,
    OPTION_PROMPT,
    OPTION_VALUE,
    PLANNING,
    QUESTION,
    STEP,
)
from tcgkit.compiler.runtime.feature_cells import (
    AS_SLOT,
    AS_THING,
    LAST_PICK,
    MOST_FIGURES,
    PLAN_LENGTH,
    SUBJECT,
    WHOLE,
)
from tcgkit.compiler.runtime.feature_keys import (
    OF_BEARING,
    OF_COLUMN,
    OF_COURSE,
    OF_MOMENT,
    OF_PICK,
    OF_PLACE,
    OF_SEQUEL,
    OF_SUBJECT,
    OF_SUIT,
    OF_TOTAL,
    OF_TURN,
    band,
    card_key,
    emit,
    is_seen,
    mark,
    measure,
    pair,
    seat_key,
    slot_key,
    thing_key,
    value_key,
    zone_key,
)
from tcgkit.compiler.runtime.figures import figure_of, margin_features, note_figures
from tcgkit.compiler.runtime.generated import card_features, place_key, player_features, price_features
from tcgkit.compiler.runtime.grids import columns, grid_cell, rows, slot_column, slot_row
from tcgkit.compiler.runtime.layout import (
    FIGURE_COUNT,
    FIRST_CARD,
    GRID_COUNT,
    GRID_ZONES,
    HAS_FIGURINES,
    HAS_GRIDS,
    HAS_SEALS,
    HAS_SUITS,
    PROMPT_IS_SUIT,
    PROMPT_KEYS,
    PROMPT_SORTS,
    RIVAL_FIGURES,
    SCRATCH,
    SEATS,
    SIZE,
    SLOT,
    TEAM_OF,
    ZONE,
    ZONE_HOLDER,
)
from tcgkit.compiler.runtime.machine import R, S, T
from tcgkit.compiler.runtime.plan_features import bearing, course, means_features
from tcgkit.compiler.runtime.sight import followers
from tcgkit.compiler.runtime.suit_features import held_suit_features, offered_suit_features


def column_features(at: int, key: int, slot: int, ours: int, viewer: int) -> int:
    """What stands in a slot's column in every grid, and how the opponent's compare with a noted card."""
    at = emit(at, key + OF_PLACE, slot_key(slot, viewer))
    column = slot_column(slot)
    for grid in range(GRID_COUNT):
        zone = GRID_ZONES[grid]
        if S[SIZE + zone] and column <= columns(zone):
            for row in range(1, rows(zone) + 1):
                card = S[grid_cell(zone, row, column)]
                if card and S[SLOT + card] != slot:
                    where = pair(key + OF_COLUMN, zone_key(zone, viewer) + row * 32 + slot_row(slot) * 2)
                    at = emit(at, where, place_key(card))
                    if ours and ZONE_HOLDER[zone] & ~TEAM_OF[viewer] and followers(card) & viewer:
                        note_figures(card, viewer)
                        at = margin_features(at, where, ours, card)
    return at


def worth_features(at: int, key: int, card: int, viewer: int) -> int:
    """An offered card's figures in proportion, and by themselves for the card that the decision is about."""
    for figure in range(FIGURE_COUNT):
        at = measure(at, key + OF_TOTAL, figure, band(figure_of(card, figure)) * WHOLE // 4)
    if not R[SCRATCH + SUBJECT]:
        return mark(at, key + OF_TURN, card_key(card) + S[STEP] * 2 + (S[ACTIVE] == viewer))
    about = pair(key, card_key(R[SCRATCH + SUBJECT]))
    for figure in range(RIVAL_FIGURES):
        at = mark(at, about, band(figure_of(card, figure)) * MOST_FIGURES + figure)
    return at


def offered_card_features(at: int, key: int, card: int, viewer: int) -> int:
    key = pair(key, zone_key(S[ZONE + card], viewer))
    at = emit(at, key + OF_PLACE, place_key(card))
    noted = NOTHING
    if is_seen(card, viewer):
        noted = card
        note_figures(card, viewer)
        at = card_features(at, card, key, viewer)
        if HAS_SEALS and S[PLANNING]:
            at = means_features(at, key, card)
        else:
            at = worth_features(at, key, card, viewer)
        if HAS_SUITS:
            at = offered_suit_features(at, card, key, viewer)
        if R[SCRATCH + SUBJECT]:
            at = margin_features(at, key, R[SCRATCH + SUBJECT], card)
    if HAS_GRIDS and S[SLOT + card]:
        at = column_features(at, key, S[SLOT + card], noted, viewer)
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
        at = column_features(at, key, value, subject, viewer)
    elif HAS_SUITS and PROMPT_IS_SUIT[prompt]:
        at = held_suit_features(at, key + OF_SUIT, value, 0, viewer)
    if SEATS > 2 and sort == AS_THING:
        player = value if value < FIRST_CARD else ZONE_HOLDER[S[ZONE + value]]
        if player & ~viewer:
            at = mark(at, seat_key(key, player, viewer), value < FIRST_CARD)
            at = player_features(at, key + (value < FIRST_CARD), player, viewer)
    at = price_features(at, prompt, value if sort == AS_THING and is_seen(value, viewer) else 0, viewer)
    if subject:
        at = emit(at, side + OF_SUBJECT, thing_key(subject, viewer) + (sort == AS_THING and value == subject))
    if R[SCRATCH + LAST_PICK]:
        at = emit(at, whole + OF_SEQUEL, R[SCRATCH + LAST_PICK])
    if HAS_FIGURINES and sort == AS_THING:
        at = emit(at, whole + OF_BEARING + viewer, bearing())
        at = emit(at, whole + OF_COURSE, course(viewer))
        at = emit(at, whole + OF_PICK, R[SCRATCH + PLAN_LENGTH])
    return at
