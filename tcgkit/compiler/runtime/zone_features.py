"""The features of the cards in each zone, as one player sees them."""

from tcgkit.compiler.runtime.cells import ACTIVE, PLANNING
from tcgkit.compiler.runtime.feature_cells import (
    EACH_CARD,
    EACH_KIND,
    FIGURE_PEAKS,
    FIGURE_TOTALS,
    FIGURES,
    MOST_FIGURES,
    OTHER_FIGURES,
    WHOLE,
    ZONE_DETAIL,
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
    mark,
    measure,
    seat_key,
    zone_key,
)
from tcgkit.compiler.runtime.figures import note_figures
from tcgkit.compiler.runtime.generated import place_key, standing_features, state_features, tally_features
from tcgkit.compiler.runtime.grids import columns, pack_slot, rows, slot_cell, slot_row
from tcgkit.compiler.runtime.holders import first_seats_zone, zone_of
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    BOTTOM,
    EVERYONE,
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
    ZONE_GRID,
    ZONE_HOLDER,
    ZONE_IS_HAND,
)
from tcgkit.compiler.runtime.machine import R, S, fill_records
from tcgkit.compiler.runtime.plan_features import plan_features
from tcgkit.compiler.runtime.seating import left_among
from tcgkit.compiler.runtime.sight import followers
from tcgkit.compiler.runtime.suit_features import known_suit_features

LONGEST_PLAN = 4


def in_play_features(at: int, card: int, key: int, viewer: int) -> int:
    """A known card in a zone that is looked at closely. Its figures count in the zone's totals and peaks."""
    place = place_key(card)
    at = emit(at, key + OF_KIND, card_key(card))
    if place:
        at = mark(at, key + OF_KIND + place, card_key(card))
    note_figures(card, SCRATCH + FIGURES, viewer)
    body = slot_row(S[SLOT + card])
    for figure in range(FIGURE_COUNT):
        value = bounded(R[SCRATCH + FIGURES + figure])
        R[SCRATCH + FIGURE_TOTALS + figure] += value
        R[SCRATCH + FIGURE_PEAKS + figure] = max(R[SCRATCH + FIGURE_PEAKS + figure], value)
        body = body * 64 + band(value) if figure < RIVAL_FIGURES else body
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
        if R[SCRATCH + FIGURE_TOTALS + figure]:
            total = band(R[SCRATCH + FIGURE_TOTALS + figure])
            at = emit(at, key + OF_TOTAL, total * 8 + figure)
            at = emit(at, key + OF_PEAK, band(R[SCRATCH + FIGURE_PEAKS + figure]) * 8 + figure)
            at = measure(at, key + OF_TOTAL, figure, total * WHOLE // 8)
    return at


def sort_features(start: int, end: int) -> None:
    for last in range(start + 1, end):
        feature = R[last]
        at = last
        while at > start and R[at - 1] > feature:
            R[at] = R[at - 1]
            at -= 1
        R[at] = feature


def zone_features(at: int, zone: int, viewer: int) -> int:
    key = zone_key(zone, viewer) * 256
    at = emit(at, key + OF_SIZE, min(S[SIZE + zone], 8 + S[SIZE + zone] // 3))
    at = measure(at, key + OF_SIZE, 0, band(S[SIZE + zone]) * WHOLE // 4)
    if SEATS > 2 and ZONE_HOLDER[zone] & ~viewer:
        at = mark(at, seat_key(key, ZONE_HOLDER[zone], viewer), band(S[SIZE + zone]))
    at = tally_features(at, zone, key)
    if HAS_SEALS and S[PLANNING] and ZONE_IS_HAND[zone] and ZONE_HOLDER[zone] == viewer:
        at = plan_features(at, zone, key, viewer) if S[SIZE + zone] <= LONGEST_PLAN else at
    detail = R[SCRATCH + ZONE_DETAIL + zone]
    if detail == EACH_CARD:
        return detailed_zone_features(at, zone, key, viewer)
    card = S[BOTTOM + zone] if detail == EACH_KIND else S[TOP + zone]
    start = at
    loose = 0
    while card:
        if (S[KNOWN + card] if detail == EACH_KIND else followers(card)) & viewer:
            loose |= S[LOOSE + card]
            at = emit(at, key + OF_KIND, card_key(card))
            if ZONE_HOLDER[zone] == viewer or not ZONE_IS_HAND[zone]:
                at = state_features(at, card, key, viewer)
                if HAS_SUITS and followers(card) & viewer:
                    at = known_suit_features(at, card, key, viewer)
        card = S[ABOVE + card]
    if loose & viewer:  # They know that these cards are there, but not in which order.
        sort_features(start, at)
    return at


def duel_key(ours: int, theirs: int, viewer: int) -> int:
    """Which of two cards' leading figures pass or match which of the other's."""
    note_figures(ours, SCRATCH + FIGURES, viewer)
    note_figures(theirs, SCRATCH + OTHER_FIGURES, viewer)
    key = 0
    for one in range(min(RIVAL_FIGURES, 2)):
        for other in range(min(RIVAL_FIGURES, 2)):
            margin = R[SCRATCH + FIGURES + one] - R[SCRATCH + OTHER_FIGURES + other]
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
            one = S[slot_cell(pack_slot(zone, row, column))]
            other = S[slot_cell(pack_slot(facing_zone, row, column))]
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
