"""Why a game stopped, in words."""

from tcgkit.compiler.catalog import Catalog
from tcgkit.engine.layout import CAPACITIES, FIRST_KIND, Cap, Failure, Status
from tcgkit.jit import Fault

TURN_CAP, STEP_CAP = "the turn limit", "the step limit"
RUNAWAY = "too much work between two decisions"
_TOO_LARGE = "a number is too large: the limit is {largest:,} either way, so bound it with min() or a `max`"
_CAPS: dict[int, str] = {
    Cap.TOO_MANY_TURNS: TURN_CAP,
    Cap.TOO_MANY_STEPS: STEP_CAP + "{after}",
    Cap.TOO_MUCH_WORK: RUNAWAY + "{after}: the limit is {work:,} rounds of loops, so shorten this one",
    Cap.TOO_DEEP: (
        "abilities nested too deeply{after}: the limit is {nesting}, so break the circle with `once` or `if`"
    ),
}
_FAILURES: dict[int, str] = {
    Fault.INDEX: "a value is out of range",
    Fault.OVERFLOW: _TOO_LARGE,
    Fault.DIVISION: "division by zero",
    Fault.DEPTH: "rules or stats depend on one another too deeply (over {depth:,} calls); break the circle",
    Failure.BAD_NUMBER: _TOO_LARGE,
    Failure.ZERO_DIVISOR: "division by zero, or a range that doesn't count upwards",
    Failure.NO_ROOM_FOR_OPTIONS: "a choice has more than {options:,} options; set limits.options higher",
    Failure.NO_ROOM_FOR_CARDS: (
        "too many cards: more than {tokens:,} are created; remove() those that are done with, or raise "
        "limits.tokens"
    ),
    Failure.NO_ROOM_ON_STACK: "too many effects are waiting; raise limits.stack, which is {stack:,}",
    Failure.NO_ROOM_FOR_BOOSTS: "too many boosts at once; raise limits.boosts, which is {boosts:,}",
    Failure.NO_ROOM_FOR_LISTS: "the lists in use hold more than {lists:,} values; set limits.lists higher",
    Failure.NO_ROOM_FOR_ABILITIES: "more than {abilities:,} abilities are live; set limits.abilities higher",
    Failure.NO_ROOM_FOR_SUMS: "a subset's weights make more than {sums:,} different sums; round them",
    Failure.TOO_MANY_MEMBERS: (
        "a subset with a `total` can count up to {members} cards; lower its `count`, `at_least` or `at_most`"
    ),
    Failure.COST_SPOILED: (
        "paying one cost left another unpayable, by chance or by a replacement; make them one verb"
    ),
    Failure.TOO_MANY_COST_CHOICES: (
        "costs that draw on one another take more than {cost_choices} picks; make them one verb"
    ),
    Failure.SLOT_TAKEN: "a card was put in a slot that is taken, or in a full grid",
    Failure.BAD_CHOICE: "a bot picked an option that wasn't offered",
    Failure.SECRET_HELD: (
        "this uses a name that was read from a hidden card or a secret before a decision by a player who "
        "can't see it, which would give it away; keep the card and read it here, or reveal() it first"
    ),
    Failure.TEAM_DISAGREES: (
        "this gave teammates different scores; give the team one, as with `sum(me.team, it.points)`"
    ),
    Failure.NO_SUCH_WORLD: "no way to deal the hidden cards meets the zones' `holds`",
}


def ending_text(catalog: Catalog, status: int, ending: int, site: int, *last_kinds: int) -> str:
    """From the state's STATUS, ENDING, FAILED_AT, EARLIER_KIND and LAST_KIND."""
    if status == Status.FINISHED:
        return catalog.endings[ending - 1]
    cards = sorted(catalog.kinds[kind - FIRST_KIND] for kind in last_kinds if kind >= FIRST_KIND)
    after = f", after effects of {' and '.join(cards)}" if cards else ""
    cause = (_FAILURES if status == Status.FAILED else _CAPS)[ending]
    place, text = catalog.sites[site], cause.format(after=after, **CAPACITIES, **catalog.rooms)
    return f"{place}: {text}" if place.file else text
