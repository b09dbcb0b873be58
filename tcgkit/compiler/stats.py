"""Writes the functions that read stats with their modifiers, and those that boost them."""

from collections.abc import Mapping

from tcgkit.compiler import attributes, values
from tcgkit.compiler.alterations import SILENCED
from tcgkit.compiler.build import Build
from tcgkit.compiler.facts import Calls, Consults, Reads, Whose
from tcgkit.compiler.layers import Layering, plan_layers, stat_channel
from tcgkit.compiler.optimise.watchers import unmoved
from tcgkit.compiler.snippets import ME, Snippet, invoke, join, snip
from tcgkit.compiler.switches import switch
from tcgkit.compiler.values import Block

IS_HOLDER = {"card": "v0 >= FIRST_CARD and S[ZONE + v0]", "player": "0 < v0 < FIRST_CARD", "game": "v0 == 0"}
_BOOST = ["v0", "amount", "turns", "delay"]


def write_stats(build: Build, formulas: Mapping[int, Snippet]) -> None:
    """`formulas` are those of the players' stats, in terms of `me`, and of the figures, in terms of `v0`."""
    layering, bases = plan_layers(build, formulas), {}
    for index, quantity in enumerate(build.catalog.quantities):
        if quantity.role == "state":
            continue
        base = formulas.get(index) or attributes.printed(index, attributes.face(build, "v0"))
        if index in layering.linked:
            bases[index], total = base, _in_order(build, layering, index)
        else:
            total = (
                _mark(build, index, base) if quantity.role == "mark" else _sum(build, layering, index, base)
            )
        if total != base and quantity.type == values.FLAG:
            total = snip("({}) > 0", total)
        if quantity.holder == "card" or quantity.role != "stat" or index in layering.tangled:
            build.define(f"stat_{index}", ["v0"], [snip("return {}", total)])
        elif base.facts.are_fixed() and not total.facts.of(Calls):
            build.define(f"stat_{index}", ["v0"], [snip("return {} if v0 else 0", total)])
        else:
            _kept_reader(build, index, total)
    switch(build, "unmodified", "stat, v0, me", "stat", bases)


def _consulting(channel: int) -> tuple[Consults, Calls]:
    return Consults(channel, Whose.ANYONES), Calls(f"amount_on_{channel}")


def _in_order(build: Build, layering: Layering, index: int) -> Snippet:
    if index in build.boosted:
        build.define(f"boost_{index}", _BOOST, [f"modify(v0, {index}, ADDING, amount, turns, delay)"])
        build.boosted.remove(index)
    code = snip(f"tangled({index}, v0)" if index in layering.tangled else f"layered({index}, v0, AFTER_ALL)")
    channels = (stat_channel(build, each) for each in sorted(layering.linked[index]))
    return code.noting(
        Calls("unmodified"), *(x for each in channels if each is not None for x in _consulting(each))
    )


def _sum(build: Build, layering: Layering, index: int, total: Snippet) -> Snippet:
    quantity = build.catalog.quantities[index]
    if index in build.boosted:
        is_fixed = total.facts.are_fixed()
        boost = Block()
        with boost.under(f"if {IS_HOLDER[quantity.holder]} and turns > 0"):
            boost.write("boost(BONUS_{} + v0, {}, v0, amount, turns, delay)", index, total if is_fixed else 0)
            boost.add(f"S[FRESH] &= {unmoved(index, quantity)}")
            boost.add(f"note(LOG_MODIFIER + ADDING, v0, {index}, amount, -turns if delay > 0 else turns)")
        build.define(f"boost_{index}", _BOOST, boost)
        total = snip("{} + S[BONUS_{} + v0]", total, index).noting(Reads(quantity))
        total = total if is_fixed else snip("fit({}, R[SITE])", total)
    if (channel := stat_channel(build, index)) is None:
        return total
    bonus = snip(f"return standing_bonus({channel}, v0, {index in layering.nesting})").noting(
        *_consulting(channel)
    )
    standing = build.define(f"standing_{channel}", ["v0"], [bonus])
    modified = snip("return fit(value + {}(v0), R[SITE]) if is_heard({}) else value", standing, channel)
    adding = build.define(f"with_standing_{channel}", ["value", "v0"], [modified], decorator="inline")
    return invoke(adding, total, "v0")


def _mark(build: Build, index: int, printed: Snippet) -> Snippet:
    """Whether a card has an ability of a kind: its own, or by a keyword that can come and go."""
    channel = build.channel("kind", build.catalog.quantities[index].name)

    def keyword(name: str) -> Snippet:
        number = build.catalog.quantity("card", name) or 0
        return attributes.current(number, build.catalog.quantities[number], "v0")

    givers = {x.keyword for each in build.abilities.values() for x in each if x.channel == channel} - {""}
    own = snip("has_own_ability(v0, {})", channel) if givers else printed
    if build.alterations.silences:
        own = snip("{} and not {}", own, keyword(SILENCED))
    return join(" or ", [own, *(snip("{} > 0", keyword(name)) for name in sorted(givers))])


def _kept_reader(build: Build, index: int, total: Snippet) -> None:
    work_out = build.define(f"work_out_{index}", [ME], ["v0 = me", snip("return {}", total)])
    bit = build.watch(work_out, for_each_player=True)
    out = Block()
    out.write("answer = {}(v0)", work_out)
    with out.under("if R[IN_PLAY]"):
        out.add(f"S[ANSWER_{index} + v0] = answer", f"S[FRESH] |= v0 * {bit}")
    out.add("return answer")
    refresh = build.define(f"refresh_{index}", ["v0"], out)
    kept = snip("return S[ANSWER_{} + v0] if not v0 or S[FRESH] & v0 * {} else {}(v0)", index, bit, refresh)
    build.define(f"stat_{index}", ["v0"], [kept])
