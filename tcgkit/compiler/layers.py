"""Decides which stats need their modifiers put in order, and gives the runtime the constants for that.

A stat that is only ever added to is a sum, and costs none of this.
"""

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from tcgkit.compiler.alterations import SILENCED
from tcgkit.compiler.build import Build
from tcgkit.compiler.builtins.modifiers import HOWS
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import Facts, Reads
from tcgkit.compiler.runtime import cells, modifier_cells
from tcgkit.compiler.snippets import Snippet

ORDERED = ("set", "boost", "multiply", "swap")


@frozen
class Layering:
    """By each stat that is put in order, the stats whose modifiers can reach it, itself included."""

    linked: dict[int, set[int]]
    tangled: set[int]
    nesting: set[int]  # stats whose standing modifiers read others that have some


def stat_channel(build: Build, stat: int) -> int | None:
    return build.channels.get(("stat", str(stat)))


def plan_layers(build: Build, formulas: Mapping[int, Snippet]) -> Layering:
    """`formulas` are those of players' stats. This runs once every modifier is compiled."""
    quantities = build.catalog.quantities
    numbers = {each: index for index, each in enumerate(quantities)}

    def read_by(facts: Facts) -> set[int]:
        return {numbers[x.what] for x in facts.reached().of(Reads) if isinstance(x.what, Quantity)}

    links: dict[int, set[int]] = {index: set() for index in numbers.values()}
    for one, other in build.swapped:
        links[one].add(other)
    if (silenced := _silenced(build)) >= 0:
        for index in (index for each, index in numbers.items() if each.role == "keyword"):
            links[index].add(silenced)
            build.ordered.add(index)
    linked = {index: _reached(links, [index]) | {index} for index in links}
    void, scripts = read_by(build.functions["is_void"].facts), list(build.scripts)
    reads = {
        index: read_by(formulas[index].facts) if _has_formula(quantities[index]) else set() for index in links
    }
    stats = {stat_channel(build, index): index for index in links}
    standing = [
        (ability, read_by(scripts[ability.script - 1].amount.facts) | void)
        for each in build.abilities.values()
        for ability in each
        if ability.channel in stats
    ]
    for ability, read in standing:
        reads[stats[ability.channel]] |= read
    needs = {index: set[int]().union(*(reads[each] for each in linked[index])) for index in links}
    needed = {index: _reached(needs, [index]) for index in links}
    circles = {index for index in links if index in needed[index]}
    # What lies between two circles belongs with them, so that a read never leaves the tangle and comes back.
    tangled = {index for index in _reached(needs, circles) if needed[index] & circles}
    for ability, read in standing:
        leads_back = (read | _reached(needs, read)) & tangled
        ability.literals[modifier_cells.STANDING_DEPENDS - cells.ABILITY_LITERALS] = int(bool(leads_back))
    build.ordered |= tangled
    nesting = {index for index in links if any(stat_channel(build, x) is not None for x in needed[index])}
    return Layering({index: linked[index] for index in build.ordered}, tangled, nesting)


def _has_formula(quantity: Quantity) -> bool:
    return quantity.holder == "player" and quantity.role != "state"


def _reached(graph: Mapping[int, set[int]], starts: Iterable[int]) -> set[int]:
    """What one step or more leads to."""
    found, waiting = set[int](), list(starts)
    while waiting:
        new = graph[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def _silenced(build: Build) -> int:
    found = build.catalog.quantity("card", SILENCED) if build.alterations.silences else None
    return -1 if found is None else found


def _is_used(build: Build) -> bool:
    return bool(build.ordered) or build.alterations.copies or build.alterations.transforms


def layer_cells(build: Build, things: int) -> dict[str, int]:
    """The sizes of the parts of the state that these features need, each of which starts as zeros."""
    sizes = dict.fromkeys(("STAMPS", "MODIFIER_COUNT", "TANGLE_SIZE", "CIRCLED", "IN_ORDER"), 1)
    sizes |= {"CUT_AT": 2, "TANGLE": 2 * modifier_cells.MOST_TANGLED, "SINCE": things}
    sizes["MODIFIERS"] = build.ruleset.limits.boosts * modifier_cells.MODIFIER_WIDTH
    return {name: size * _is_used(build) for name, size in sizes.items()} | {
        "AGED": 1,  # the last turn whose boosts and modifiers have ended
        "FACE": things * build.alterations.copies,
        "FORMER_KIND": things * build.alterations.transforms,
    }


def layer_constants(build: Build) -> dict[str, int | tuple[int, ...]]:
    rules, quantities = build.ruleset, build.catalog.quantities
    layers: Sequence[Sequence[str]] = rules.layers or [[name] for name in ORDERED]
    if sorted(name for layer in layers for name in layer) != sorted(ORDERED):
        build.log.add(rules.place, f"`layers` must have each of {', '.join(ORDERED)} once")
    by_how = {HOWS[name]: (number, layer) for number, layer in enumerate(layers, 1) for name in layer}
    places = [by_how.get(how, (0, ())) for how in HOWS.values()]
    channels = (stat_channel(build, index) for index in range(len(quantities)))
    return {
        "HAS_MODIFIERS": int(_is_used(build)),
        "HAS_COPIES": int(build.alterations.copies),
        "HAS_TRANSFORMS": int(build.alterations.transforms),
        "MODIFIER_ROOM": rules.limits.boosts,
        "SILENCED": _silenced(build),
        "GRANTED_BITS": build.granted_bits,
        "FIRST_PLAYER_STAT": sum(each.holder == "card" and each.role != "state" for each in quantities),
        "IS_KEYWORD": tuple(int(each.role == "keyword") for each in quantities),
        "STAT_CHANNEL": tuple(-1 if each is None else each for each in channels),
        "LAYER_OF": tuple(number for number, _ in places),
        "LAYER_IS_PLAIN": tuple(int(len(layer) == 1) for _, layer in places),
    }
