"""Writes the constants as kernel code, with the length of each column and any bound on what it holds."""

from tcgkit.compiler.build import Build
from tcgkit.compiler.layout import CARD_COLUMNS, ZONE_COLUMNS, Constants

_OTHER_CARD_COLUMNS = (
    "STIRRED",
    "FLOATING",
    "MOVED",
    "USED_THIS_STAY",
    "USED_THIS_TURN",
    "SINCE",
    "FACE",
    "FORMER_KIND",
    "LEFT",
    "SAVED_DRAWN",
    "DRAWN",
    "OFFERED",
    "PLAYED",
    "SORT_KEYS",
    "SORT_RANKS",
    "SORTED",
    "UNSORTED",
    "HIDDEN",
    "LOOSE_KINDS",
    "NOTED",
    "NEXT_OF_SUIT",
    "DEALT_DRAWN",
)
_KIND_COLUMNS = ("KIND_KEYS", "KIND_TYPE", "KIND_PLAY", "KIND_ABILITY", "KIND_ZONES")
_OTHER_LENGTHS = {
    "OPTION_LIST": "OPTION_SPAN",
    "HEAP": "HEAP_ROOM",
    "FEATURES": "FEATURE_SPAN",
    "SCRATCH": "SCRATCH_CELLS",
    "NOTED_FIGURES": "NOTED_ROOM",
    "ZONE_DETAIL": "ZONE_COUNT",
    "SUIT_COUNTS": "ZONE_COUNT",
    "DEALT_HEADER": "OPTIONS",
}
_BOUNDS = {
    **dict.fromkeys(("ABOVE", "UNDER", "BOTTOM", "TOP", "NEXT_OF_SUIT"), "THINGS"),
    **dict.fromkeys(("ZONE", "ORIGIN"), "ZONE_COUNT"),
    **dict.fromkeys(("KIND", "FACE"), "KIND_ROOM"),
}


def declarations(build: Build, constants: Constants) -> list[str]:
    of_cards = [i for i, each in enumerate(build.catalog.quantities) if each.holder == "card"]
    chains = [f"CHAIN_{index}" for index in range(len(build.chains))]
    numbered = [f"{name}_{index}" for name in ("STATE", "BONUS") for index in of_cards]
    numbered += [f"LAST_{what}" for what in build.last_known]
    lengths = {
        **dict.fromkeys([*CARD_COLUMNS, *_OTHER_CARD_COLUMNS, *numbered, *chains], "THINGS"),
        **dict.fromkeys([*ZONE_COLUMNS, *(f"TALLY_{index}" for index in build.tallied)], "ZONE_COUNT"),
        **dict.fromkeys([*_KIND_COLUMNS, *(f"PRINTED_{index}" for index in of_cards)], "KIND_ROOM"),
        **_OTHER_LENGTHS,
    }
    bounds = _BOUNDS | dict.fromkeys(chains, "THINGS")
    notes = {
        x: f": ({length}, {bounds[x]})" if x in bounds else f": {length}" for x, length in lengths.items()
    }
    return [f"{name}{notes.get(name, '')} = {value!r}" for name, value in constants.items()]
