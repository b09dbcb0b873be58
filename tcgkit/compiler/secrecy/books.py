"""How much room the players' books need, in which they keep what they can tell of hidden cards."""

from attrs import frozen

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.runtime import clue_cells
from tcgkit.compiler.secrecy.numbers import secrets

SPARE_CLUES = 64  # beyond one for each card
MASK_ROOM = 24
_PICKS = {
    values.CARD: clue_cells.PICKS_CARD,
    values.THING: clue_cells.PICKS_CARD,
    values.KIND: clue_cells.PICKS_KIND,
}


@frozen
class Books:
    """The cells of the books, of the other parts of the state, and of the parts of the records."""

    size: int
    cleared: dict[str, int]
    scratch: dict[str, int]
    constants: dict[str, int | tuple[int, ...]]


def size_books(build: Build, things: int) -> Books:
    zones = build.ruleset.zones.values()
    seen = {f"SEEN_{index}": build.seats.first_card for index, _ in secrets(build)}
    has_secrets = bool(seen) or "face_down" in build.features or any(x.visible != "all" for x in zones)
    has_lots, has_tests = ("lots" in build.features), ("tests" in build.features)
    kept = sum(each.of_identity for each in build.catalog.quantities)
    clue_width, reserve_width = clue_cells.CLUE_KEPT + kept, clue_cells.RESERVE_KEPT + kept
    mask_width = build.kind_room // clue_cells.MASK_BITS + 1 + has_lots if has_lots or has_tests else 0
    masks = clue_cells.GROUP_OF + things
    clues = masks + MASK_ROOM * mask_width
    # Until a book is tidied, mixing a zone adds a clue for each of its cards.
    clue_room = (2 * things + SPARE_CLUES) * has_secrets
    book_width, lot_width = clues + clue_room * clue_width, clue_cells.LOT_MASK + mask_width
    groups = clue_room + build.seats.count * (len(zones) + 1) + 2
    scratch = {
        **dict.fromkeys(("GROUP_INPUTS", "GROUP_OUTPUTS", "GROUP_REACH"), groups),
        "TESTED": clue_cells.TESTED_WIDTH,
        "NEW_MASK": mask_width,
        "TIED_KINDS": MASK_ROOM + 1,
        "ROUTE": clue_cells.ROUTE_CLUES + groups,
        "UNSPENT": clue_room * clue_width,
        "RESERVE": clue_room * reserve_width * has_tests,
    }
    constants: dict[str, int | tuple[int, ...]] = {
        "HAS_SECRETS": int(has_secrets),
        "HAS_FINDS": int(bool(build.finds)),
        "HAS_HELD": int("held" in build.features),
        "HAS_LOTS": int(has_lots),
        "HAS_TESTS": int(has_tests),
        "BOOK_MASKS": masks,
        "BOOK_CLUES": clues,
        "BOOK_WIDTH": book_width,
        "CLUE_LIMIT": things + SPARE_CLUES,
        "CLUE_WIDTH": clue_width,
        "LOT_WIDTH": lot_width,
        "MASK_ROOM": MASK_ROOM,
        "MASK_WIDTH": mask_width,
        "RESERVE_ROOM": clue_room,
        "RESERVE_WIDTH": reserve_width,
        "PROMPT_PICKS": tuple(_PICKS.get(each.type, 0) for each in build.catalog.prompts),
        "ZONE_HAS_HOLDS": build.seats.by_zone(int(bool(zone.holds)) for zone in zones),
    }
    cleared = {
        "LOTS": clue_cells.LOT_ROOM * lot_width * has_lots,
        **dict.fromkeys(("HOLD_COUNT", "TIE_COUNT", "FIND_MASK_COUNT", "REDRAWS", "SHUFFLES"), 1),
        "FIND_MASKS": MASK_ROOM * mask_width * bool(build.finds),
        "HOLDS": clue_cells.HOLD_ROOM * clue_cells.HOLD_WIDTH * ("held" in build.features),
        "SECRET_VALUES": 0,
        **seen,
        "RULED_OUT": sum(seen.values()) * build.seats.count * clue_cells.RULED_OUT_WIDTH,
    }
    return Books(build.seats.count * book_width, cleared, scratch, constants)
