"""The values that a card last had in play, for the abilities that are under way when it leaves.

Only what some ability reads is noted, and only if it can change, so most games note nothing.
"""

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.facts import SOME_PILE, Calls, Reads
from tcgkit.compiler.holders import each_holder
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import Snippet, invoke, snip, written_later
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset import Ruleset, syntax

_PLACES = {"slot": "S[SLOT + v0]", "controller": "controller(v0)", "face": "face(v0)"}


def play_zones(rules: Ruleset) -> dict[str, set[str]]:
    """Where each type is in play: its `active_in`, or else wherever any type is active or a check looks."""
    checked = {name for check in rules.checks.values() if check.each for name in syntax.names(check.each)}
    active = {zone for type in rules.card_types.values() for zone in type.active_in}
    usual = active or checked & rules.zones.keys()
    return {name: set(type.active_in) or usual for name, type in rules.card_types.items()}


def may_have_left(scope: Scope, card: Value) -> bool:
    """Whether code here must look back to read this card. One that was found out of play is as it is."""
    if not scope.looks_back or card.present or card.type not in (values.CARD, values.THING):
        return False
    in_play = set[str]().union(*play_zones(scope.build.ruleset).values())
    return any(pile == SOME_PILE or pile.zone in in_play for pile in card.piles)


def read(build: Build, what: int | str, card: Snippet) -> Snippet:
    """Code for a quantity, a slot, a controller or a face, as it stands or as it last was."""
    build.last_known.add(what)
    return invoke(written_later(f"last_{what}"), card)


def write_last_known(build: Build) -> None:
    """Runs after the stats' readers are written. It leaves in `build.last_known` only what needs a column."""
    stats, state = list[Snippet](), list[Snippet]()
    if build.alterations.copies:
        build.last_known.add("face")  # by which a card hears of its own departure
    for what in sorted(build.last_known, key=str):
        now, notes = _current(build, what, stats, state)
        if notes is None:
            build.last_known.remove(what)
        else:
            notes.append(snip("S[LAST_{} + v0] = {}", what, now))
            now = snip("S[LAST_{} + v0] if has_left(v0) else {}", what, now)
        build.define(f"last_{what}", ["v0"], [snip("return {}", now)], decorator="inline")
    build.define("note_last_stats", ["v0"], stats)
    build.define("note_last_state", ["v0"], state)
    build.features |= {"last_values", "clock"} if stats or state else set()
    build.features |= {"last_stats"} if stats else set()


def _current(
    build: Build, what: int | str, stats: list[Snippet], state: list[Snippet]
) -> tuple[Snippet, list[Snippet] | None]:
    """Code for a value as it stands, and where it is noted, unless leaving play can't change it."""
    if isinstance(what, str):
        return snip(_PLACES[what]), state
    if (quantity := build.catalog.quantities[what]).role == "state":
        return snip(f"S[STATE_{what} + v0]"), None if quantity.keep else state
    is_modified = any(isinstance(each, Reads | Calls) for each in build.functions[f"stat_{what}"].facts)
    return invoke(written_later(f"stat_{what}"), "v0"), stats if is_modified else None


def write_is_held(build: Build) -> None:
    """Whether some state holds a card, which then keeps its number although it has been removed."""
    out = Block()
    for index, each in enumerate(build.catalog.quantities):
        if each.role == "state" and each.type in (values.CARD, values.THING):
            is_there = " and S[ZONE + v0]" * (each.holder == "card")
            with each_holder(out, each.holder), out.under(f"if S[STATE_{index} + v0] == card{is_there}"):
                out.add("return 1")
    build.define("is_held", ["card"], [*out.lines, "return 0"])
