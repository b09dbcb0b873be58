"""Writes the function that keeps state within bounds that can move."""

from tcgkit.compiler import attributes
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import Aspect, Calls, Consults, Pile, Reads
from tcgkit.compiler.holders import each_holder
from tcgkit.compiler.optimise.watchers import depended_on
from tcgkit.compiler.quantities import Formulas
from tcgkit.compiler.snippets import invoke, join, snip, written_later
from tcgkit.compiler.values import Block


def write_bounds(build: Build, formulas: dict[int, Formulas]) -> None:
    """Runs after the stats' readers are written. Cards go first, since a player's bounds may read them."""
    out = Block()
    for holder in ("card", "player", "game"):
        for index, quantity in enumerate(build.catalog.quantities):
            if (quantity.holder, quantity.role) == (holder, "state") and _can_move(build, formulas[index]):
                _clamp(build, out, index, formulas[index])
    build.define("keep_in_bounds", [], out)


def _can_move(build: Build, formulas: Formulas) -> bool:
    own = join("", (formulas.least, formulas.most)).facts
    facts = {*own, *depended_on(build, *(each.name for each in own.of(Calls)))}
    modified = {build.catalog.quantities[each] for each in build.boosted | build.ordered}
    return any(isinstance(each, Consults) for each in facts) or any(
        isinstance(x, Pile | Aspect) or x in modified or (isinstance(x, Quantity) and x.role == "state")
        for x in (each.what for each in facts if isinstance(each, Reads))
    )


def _clamp(build: Build, out: Block, index: int, formulas: Formulas) -> None:
    quantity, setter = build.catalog.quantities[index], written_later(f"set_{index}")
    now = attributes.current(index, quantity, "v0")
    tests = [snip("{} {} {}", now, sign, x) for sign, x in (("<", formulas.least), (">", formulas.most)) if x]
    is_past = join(" or ", tests)
    if quantity.holder == "card":
        is_past = is_past.noting(*(Reads(Pile(zone)) for zone in build.catalog.zones))
    with each_holder(out, quantity.holder), out.under("if {}", is_past):
        out.add(invoke(setter, "v0", now))
