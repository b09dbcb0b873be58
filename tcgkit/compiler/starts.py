"""Gives state its starting values, each after those that it reads, and after the deal if it reads cards."""

from collections.abc import Iterator

from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Holder
from tcgkit.compiler.facts import Pile, Reads
from tcgkit.compiler.holders import each_holder
from tcgkit.compiler.optimise.watchers import depended_on
from tcgkit.compiler.quantities import Formulas, restart
from tcgkit.compiler.snippets import snip
from tcgkit.compiler.values import Block

_HOLDERS: tuple[Holder, ...] = ("game", "player", "card")
_DEAL = -1  # among the numbers of quantities


def write_starts(build: Build, formulas: dict[int, Formulas]) -> None:
    """Runs when all that a start can call is written."""
    quantities = build.catalog.quantities
    state = [index for index, each in enumerate(quantities) if each.role == "state"]
    read: dict[int, set[int]] = {}
    for index in state:
        lines = list(restart(index, quantities[index], formulas[index].start))
        if quantities[index].holder == "card":
            lines = [snip("S[STATE_{} + v0] = {}", index, formulas[index].start)]
        facts = depended_on(build, build.define(f"start_{index}", ["v0"], lines, decorator="inline").text)
        reads = {each.what for each in facts if isinstance(each, Reads)}
        read[index] = {x for x in state if x != index and quantities[x] in reads and _is_set(formulas[x])}
        read[index] |= {_DEAL for each in reads if isinstance(each, Pile)}
    late = {index for index in state if _DEAL in _closure(read, {index})}
    of_cards = {index for index in state if quantities[index].holder == "card"}
    early = _closure(read, of_cards) - of_cards - late - {_DEAL}
    made = [
        x for layer in _layers(read, of_cards) for x in layer if quantities[x].keep or _is_set(formulas[x])
    ]
    build.define("start_card", ["v0"], [f"start_{index}(v0)" for index in made])
    build.define("start_identity", ["v0"], [f"start_{x}(v0)" for x in made if quantities[x].of_identity])
    build.define("start_before_deal", [], _starting(build, read, early))
    build.define(
        "start_after_deal", ["with_cards"], _starting(build, read, {*state} - early - of_cards | late)
    )


def _is_set(formulas: Formulas) -> bool:
    return formulas.start != snip(0) or bool(formulas.least)


def _closure(read: dict[int, set[int]], found: set[int]) -> set[int]:
    more = found.union(*(read.get(index, ()) for index in found))
    return found if more == found else _closure(read, more)


def _layers(read: dict[int, set[int]], left: set[int]) -> Iterator[list[int]]:
    """Each layer reads only earlier ones. Values that read one another go as they are declared."""
    while left:
        layer = sorted(index for index in left if not read[index] & left) or [min(left)]
        yield layer
        left = left - set(layer)


def _starting(build: Build, read: dict[int, set[int]], which: set[int]) -> Block:
    out = Block()
    for layer in _layers(read, which):
        for holder in _HOLDERS:
            if some := [index for index in layer if build.catalog.quantities[index].holder == holder]:
                with out.under("if with_cards" if holder == "card" else "if True"):
                    with each_holder(out, holder):
                        out.add(*(f"start_{index}(v0)" for index in some))
                    out.add("S[FRESH] = 0")
    return out
