"""The features of the cards in each zone, as one player sees them."""

from tcgkit.compiler.runtime.cells import ACTIVE, PLANNING
from tcgkit.compiler.runtime.feature_cells import (
    EACH_CARD,
    EACH_KIND,
    FIGURE_PEAKS,
    FIGURE_TOTALS,
    MOST_FIGURES,
    WHOLE,
)
from tcgkit.compiler.runtime.feature_keys import (
    OF_BODY,
    OF_DUEL,
    OF_KIND,
    OF_LANE,
    OF_PEAK,
    OF_PLACE,
    OF_SIZE,
    OF_TOTAL,
    band,
    bounded,
    card_key,
    emit,
    is_close,
    mark,
    measure,
    seat_key,
    zone_key,
)
from tcgkit.compiler.runtime.figures import figure_of, note_figures
from tcgkit.compiler.runtime.generated import place_key, standing_features, state_features, tally_features
from tcgkit.compiler.runtime.grids import columns, grid_cell, rows, slot_row
from tcgkit.compiler.runtime.holders import first_seats_zone, zone_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    EVERYONE,
    FEATURES,
    FIGURE_COUNT,
    HAS_GRIDS,
    HAS_SEALS,
    HAS_SUITS,
    KNOWN,
    LOOSE,
    RIVAL_FIGURES,
    SCRATCH,
    SEATS,
    SIZE,
    SLOT,
    TOP,
    ZONE_COUNT,
    ZONE_DETAIL,
    ZONE_GRID,
    ZONE_HOLDER,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records, inline
from tcgkit.compiler.runtime.plan_features import plan_features
from tcgkit.compiler.runtime.seating import left_among
from tcgkit.compiler.runtime.sight import followers
from tcgkit.compiler.runtime.suit_features import known_suit_features

LONGEST_PLAN = 4


@inline
def add_figure(body: int, card: int, figure: int) -> int:
    """Count a figure in its zone's total and peak, and add it to the key of the card's leading figures."""
    value = bounded(figure_of(card, figure))
    R[SCRATCH + FIGURE_TOTALS + figure] += value
    R[SCRATCH + FIGURE_PEAKS + figure] = max(R[SCRATCH + FIGURE_PEAKS + figure], value)
    return body * 64 + band(value) if figure < RIVAL_FIGURES else body


@inline
def total_features(at: int, key: int, figure: int) -> int:
    if not R[SCRATCH + FIGURE_TOTALS + figure]:
        return at
    total = band(R[SCRATCH + FIGURE_TOTALS + figure])
    at = emit(at, key + OF_TOTAL, total * 8 + figure)
    at = emit(at, key + OF_PEAK, band(R[SCRATCH + FIGURE_PEAKS + figure]) * 8 + figure)
    return measure(at, key + OF_TOTAL, figure, total * WHOLE // 8)


def in_play_features(at: int, card: int, key: int, viewer: int) -> int:
    """A known card in a zone that is looked at closely."""
    place = place_key(card)
    at = emit(at, key + OF_KIND, card_key(card))
    if place:
        at = mark(at, key + OF_KIND + place, card_key(card))
    note_figures(card, viewer)
    body = slot_row(S[SLOT + card])
    for figure in range(FIGURE_COUNT):
        body = add_figure(body, card, figure)
    at = mark(at, key + OF_BODY + place, body)
    if HAS_SUITS:
        at = known_suit_features(at, card, key, viewer)
    return standing_features(at, card, key, viewer)


def detailed_zone_features(at: int, zone: int, key: int, viewer: int) -> int:
    fill_records(SCRATCH + FIGURE_TOTALS, 2 * MOST_FIGURES, 0)
    card = S[BOTTOM + zone]
    while card:
        at = emit(at, key + OF_PLACE, place_key(card) + (S[SLOT + card] & 255))
        if followers(card) & viewer:
            at = in_play_features(at, card, key, viewer)
        card = S[ABOVE + card]
    for figure in range(FIGURE_COUNT):
        at = total_features(at, key, figure)
    return at


def sort_features(start: int, end: int) -> None:
    for last in range(start + 1, end):
        feature = R[FEATURES + last]
        at = last
        while at > start and R[FEATURES + at - 1] > feature:
            R[FEATURES + at] = R[FEATURES + at - 1]
            at -= 1
        R[FEATURES + at] = feature


@inline
def known_card_features(at: int, card: int, key: int, closely: int, viewer: int) -> int:
    at = emit(at, key + OF_KIND, card_key(card))
    if closely:
        at = state_features(at, card, key, viewer)
        if HAS_SUITS and followers(card) & viewer:
            at = known_suit_features(at, card, key, viewer)
    return at


def kind_features(at: int, zone: int, key: int, viewer: int) -> int:
    closely = is_close(zone, viewer)
    card = S[BOTTOM + zone]
    start = at
    loose = 0
    while card:
        if S[KNOWN + card] & viewer:
            loose |= S[LOOSE + card]
            at = known_card_features(at, card, key, closely, viewer)
        card = S[ABOVE + card]
    if loose & viewer:  # They know that these cards are there, but not in which order.
        sort_features(start, at)
    return at


def zone_features(at: int, zone: int, viewer: int) -> int:
    key = zone_key(zone, viewer) * 256
    at = emit(at, key + OF_SIZE, min(S[SIZE + zone], 8 + S[SIZE + zone] // 3))
    at = measure(at, key + OF_SIZE, 0, band(S[SIZE + zone]) * WHOLE // 4)
    if SEATS > 2 and ZONE_HOLDER[zone] & ~viewer:
        at = mark(at, seat_key(key, ZONE_HOLDER[zone], viewer), band(S[SIZE + zone]))
    at = tally_features(at, zone, key)
    if HAS_SEALS and S[PLANNING] and ZONE_IS_HAND[zone] and ZONE_HOLDER[zone] == viewer:
        at = plan_features(at, zone, key, viewer) if S[SIZE + zone] <= LONGEST_PLAN else at
    if R[ZONE_DETAIL + zone] == EACH_CARD:
        return detailed_zone_features(at, zone, key, viewer)
    if R[ZONE_DETAIL + zone] == EACH_KIND:
        return kind_features(at, zone, key, viewer)
    top = S[TOP + zone]
    if followers(top) & viewer:
        return known_card_features(at, top, key, is_close(zone, viewer), viewer)
    return at


def duel_key(ours: int, theirs: int, viewer: int) -> int:
    """Which of two cards' leading figures pass or match which of the other's."""
    note_figures(ours, viewer)
    note_figures(theirs, viewer)
    key = 0
    for one in range(min(RIVAL_FIGURES, 2)):
        for other in range(min(RIVAL_FIGURES, 2)):
            margin = figure_of(ours, one) - figure_of(theirs, other)
            key = key * 3 + (margin > 0) + (margin >= 0)
    return key


def lane_features(at: int, zone: int, facing_zone: int, viewer: int) -> int:
    """Who faces whom in each column of two players' grids. What is learned of one column holds for all."""
    key = zone_key(zone, viewer) * 256 + (S[ACTIVE] == viewer)
    for column in range(1, columns(zone) + 1):
        shape = 0
        ours = 0
        theirs = 0
        for row in range(1, rows(zone) + 1):
            one = S[grid_cell(zone, row, column)]
            other = S[grid_cell(facing_zone, row, column)]
            shape = shape * 4 + 2 * (one > 0) + (other > 0)
            ours = ours or one
            theirs = theirs or other
        if shape:
            at = mark(at, key + OF_LANE, shape)
            if ours and theirs and followers(ours) & followers(theirs) & viewer:
                at = mark(at, key + OF_DUEL, duel_key(ours, theirs, viewer))
    return at


def table_features(at: int, viewer: int) -> int:
    for zone in range(SEATS, ZONE_COUNT):
        if S[SIZE + zone]:
            at = zone_features(at, zone, viewer)
        if HAS_GRIDS and SEATS > 1 and ZONE_GRID[zone] and ZONE_HOLDER[zone] == viewer:
            facing_zone = zone_of(left_among(EVERYONE, viewer), first_seats_zone(zone))
            if S[SIZE + zone] + S[SIZE + facing_zone]:
                at = lane_features(at, zone, facing_zone, viewer)
    return at
