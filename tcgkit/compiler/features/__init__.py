"""Writes the part of the bots' features that depends on the ruleset. The runtime has the rest."""

import functools
from collections.abc import Mapping

from tcgkit.compiler.abilities import MOST_ABILITIES
from tcgkit.compiler.build import Build
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.features.cards import (
    changed_in_play,
    figures_of,
    write_card_features,
    write_place_features,
    write_price_features,
    write_printed_key,
    write_standing_features,
    write_state_features,
    write_suits,
)
from tcgkit.compiler.features.players import write_player_features, write_value_features
from tcgkit.compiler.features.reading import SORTS, name_key, read
from tcgkit.compiler.layout import Constants
from tcgkit.compiler.runtime.feature_cells import (
    AS_WORD,
    BANDED,
    MOST_FIGURES,
    OF_PARTNER,
    SPARE_FEATURES,
)
from tcgkit.compiler.summaries import RuleFacts

__all__ = ["name_key", "write_features"]


def write_features(build: Build, layout: Constants, rules: Mapping[Rule, RuleFacts]) -> Constants:
    catalog = build.catalog
    figures = figures_of(build)
    cell = "R[NOTED_FIGURES + card * MOST_FIGURES + {}]".format
    lines = [f"{cell(place)} = {read(build, index, 'card')}" for place, index in enumerate(figures)]
    build.define("read_figures", ["card", "viewer"], lines)
    write_card_features(build, figures)
    write_standing_features(build)
    write_price_features(build, rules)
    write_state_features(build)
    write_printed_key(build)
    write_place_features(build, layout)
    write_player_features(build)
    suits = write_suits(build)
    figurines = write_value_features(build)
    return {
        "FIGURE_COUNT": len(figures),
        "RIVAL_FIGURES": min(len(figures), max(2, min(3, len(changed_in_play(build) & {*figures})))),
        "HAS_FIGURINES": int(figurines),
        "HAS_SUITS": int(bool(suits and figures)),
        "PROMPT_IS_SUIT": tuple(int(bool(suits) and x.type == suits) for x in catalog.prompts),
        "BANDS": _bands(7, 4),
        "WIDE_BANDS": _bands(2, 2),
        "PROMPT_KEYS": tuple(name_key(x.role, x.name, x.within) for x in catalog.prompts),
        "PROMPT_SORTS": tuple(SORTS.get(x.type, AS_WORD) for x in catalog.prompts),
        "ZONE_KEYS": _zone_keys(build, layout),
        "FEATURE_SPAN": 1 << (_room(build, layout) + SPARE_FEATURES).bit_length(),
        "FEATURES": _after_counters(build, layout),
    }


def _zone_keys(build: Build, layout: Constants) -> tuple[int, ...]:
    """By a zone's number and then the viewer's seat."""
    seats, holders = build.seats, layout["ZONE_HOLDER"]
    assert isinstance(holders, tuple)
    names = seats.by_zone(name_key("zone", name) for name in build.catalog.zones)
    return tuple(
        key + (1 if holder == viewer else OF_PARTNER * bool(seats.team_of(viewer) & holder))
        for key, holder in zip(names, holders, strict=True)
        for viewer in seats.players
    )


@functools.cache
def _bands(exact: int, steps: int) -> tuple[int, ...]:
    """From -BANDED up: numbers as they are up to `exact`, and then so many bands to each doubling."""
    bands = list(range(exact + 1))
    for size in range(exact + 1, BANDED + 1):
        bands.append(steps + bands[size >> 1])
    return (*(-each for each in bands[:0:-1]), *bands[:-1])


def _after_counters(build: Build, layout: Constants) -> int:
    """Only a bot's records go on past the counters, of which each card may add one for each ability."""
    size = layout["RECORD_SIZE"]
    assert isinstance(size, int)
    return size + build.kind_room * MOST_ABILITIES


def _room(build: Build, layout: Constants) -> int:
    """A bound on the cells that one call of `describe` fills."""
    things, options, strides = layout["THINGS"], layout["OPTION_ROOM"], layout["ZONE_STRIDE"]
    assert isinstance(things, int) and isinstance(options, int) and isinstance(strides, tuple)
    quantities, margins = len(build.catalog.quantities), MOST_FIGURES**2 + 1
    column = min(things, 15 * sum(map(bool, strides)))
    position = (
        96
        + (10 + 2 * quantities) * things
        + 40 * quantities
        + len(strides) * (quantities + margins + 32 + 2 * len(strides))
    )
    return position + options * (72 + 3 * len(strides) + 6 * quantities + margins * (1 + column))
