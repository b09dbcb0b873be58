"""Hands out the cells of an array, and lays out the records with that."""

from typing import Any

from attrs import Factory, define

from tcgkit.compiler.build import Build
from tcgkit.compiler.runtime import cells, feature_cells
from tcgkit.compiler.secrecy.books import Books


@define
class Region:
    """Hands out the cells of one array."""

    end: int
    offsets: dict[str, int] = Factory(dict)

    def take(self, size: int, *names: str) -> None:
        for name in names:
            self.offsets[name] = self.end
            self.end += size


def lay_out_records(build: Build, things: int, state: dict[str, Any], book: Books) -> dict[str, int]:
    records, zones = Region(cells.RECORDS), build.seats.count * (len(build.ruleset.zones) + 1)
    # For each card: 1 + the turn when it first reached a hand; whether it was ever offered; whether played.
    records.take(things, "DRAWN", "OFFERED", "PLAYED")
    records.take(things + cells.RANK_SLACK, "SORT_KEYS", "SORT_RANKS")
    records.take(things, "SORTED", "UNSORTED", "HIDDEN", "LOOSE_KINDS")
    for name, size in book.scratch.items():
        records.take(size, name)
    records.take((1 + 2 * cells.SUM_ROW) * ("subsets" in build.features), "SUMS")
    records.take(2 + build.pool_room, *(f"SIEVE_{index}" for index in range(len(build.sieves))))
    rehearses = "rehearsals" in build.features
    records.take(rehearses, "REHEARSING", "TRIED_COUNT")
    records.take(rehearses * cells.PLAN_ROOM, "TRIED", "TRIED_AMONG")
    records.take(rehearses * cells.NEXT_PICK_WIDTH, "NEXT_PICK")
    records.take(rehearses * things, "SAVED_DRAWN")
    records.take(rehearses * state["FRAMES"], "SAVED")
    records.take(build.seats.count, "PASSING")
    keeps_deal = not any(each.zones for some in build.abilities.values() for each in some)
    records.take(keeps_deal, "DEALT_KEPT", "DEALT_WORK")
    records.take(keeps_deal * cells.OPTIONS, "DEALT_HEADER")
    records.take(keeps_deal * state["CLEARED_SIZE"], "DEALT_TABLE")
    records.take(keeps_deal * things, "DEALT_DRAWN")
    records.take(feature_cells.SCRATCH_ROOM, "SCRATCH")
    records.take(things, "NOTED")  # whether this description has read a card's figures
    records.take(feature_cells.MOST_FIGURES * things, "NOTED_FIGURES")
    records.take(things, "NEXT_OF_SUIT")
    records.take(zones, "SUIT_COUNTS")
    records.take(build.kind_room, "KIND_KEYS")  # the hash of each kind's name
    records.take(zones, "ZONE_DETAIL")
    records.take(cells.LOG_ROOM * cells.ENTRY_WIDTH, "LOG")
    records.take(len(build.catalog.counters), "COUNTERS")  # The cards' abilities add theirs later.
    records.take(0, "RECORD_SIZE")
    return records.offsets
