"""Why a game stopped, in words."""

from tcgkit.compiler.catalog import Catalog
from tcgkit.engine.layout import FIRST_KIND, Cap, Failure, Status
from tcgkit.jit import Fault

_CAPS: dict[int, str] = {
    Cap.TOO_MANY_TURNS: "the turn limit",
    Cap.TOO_MANY_STEPS: "the step limit",
    Cap.TOO_MUCH_WORK: "too much work between two decisions",
    Cap.TOO_DEEP: "abilities nested too deeply",
}
_FAILURES: dict[int, str] = {
    Fault.INDEX: "a value is out of range",
    Fault.OVERFLOW: "a number is too large",
    Fault.DIVISION: "division by zero",
    Fault.DEPTH: "rules or stats depend on one another too deeply",
    Failure.BAD_NUMBER: "a number is too large",
    Failure.ZERO_DIVISOR: "division by zero, or a range that doesn't count upwards",
    Failure.NO_ROOM_FOR_OPTIONS: "a choice has too many options",
    Failure.NO_ROOM_FOR_CARDS: "too many cards; remove() those that are done with, or raise limits.tokens",
    Failure.NO_ROOM_ON_STACK: "too many effects are waiting; raise limits.stack",
    Failure.NO_ROOM_FOR_BOOSTS: "too many boosts at once; raise limits.boosts",
    Failure.NO_ROOM_FOR_LISTS: "too many lists at once",
    Failure.NO_ROOM_FOR_ABILITIES: "too many abilities are live at once",
    Failure.SLOT_TAKEN: "a card was put in a slot that is taken, or in a full grid",
    Failure.BAD_CHOICE: "a bot picked an option that wasn't offered",
    Failure.NO_SUCH_WORLD: "no way to deal the hidden cards meets the zones' `holds`",
}


def ending_text(catalog: Catalog, status: int, ending: int, site: int, *last_kinds: int) -> str:
    """From the state's STATUS, ENDING, FAILED_AT, EARLIER_KIND and LAST_KIND."""
    if status == Status.FINISHED:
        return catalog.endings[ending - 1]
    if status == Status.FAILED:
        place = catalog.sites[site]
        return f"{place}: {_FAILURES[ending]}" if place.file else _FAILURES[ending]
    cards = sorted(catalog.kinds[kind - FIRST_KIND] for kind in last_kinds if kind >= FIRST_KIND)
    if cards and ending != Cap.TOO_MANY_TURNS:
        return f"{_CAPS[ending]}, after effects of {' and '.join(cards)}"
    return _CAPS[ending]
