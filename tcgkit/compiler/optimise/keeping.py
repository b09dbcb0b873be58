"""Keeps parts of the work of listing a player's actions, until what they read changes (`watchers.py`).

A *chain* links some cards of an open pile, which is large and seldom changes. A *survey* is one number that
says which subsets of some cards there are.
"""

from attrs import evolve

from tcgkit.compiler import derived, values
from tcgkit.compiler.build import Build
from tcgkit.compiler.facts import Aspect, Printed, Reads, Setting, Trait
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import EMPTY, ME, Snippet, invoke, snip, variable, written_later
from tcgkit.compiler.values import Block, OfItem, Sequence, Visit

MOST_BITS = 16  # of S[FRESH]. The rest are left for checks and stats.
_CARD = variable("card")


def chained(scope: Scope, zone: str, cards: Sequence, test: Snippet = EMPTY) -> Sequence:
    """Some cards of one of `me`'s zones. Their chain starts at the player's own cell of its column."""
    build, key = scope.build, (zone, test)
    if is_new := key not in build.chains:
        build.chains[key] = 0
    number = list(build.chains).index(key)
    column, relink = f"CHAIN_{number}", f"link_chain_{number}"
    if is_new:
        out = Block()
        out.write("last = {}", ME)
        cards.loop(out, lambda x: out.add(snip("S[{} + last] = {}", column, x), snip("last = {}", x)))
        out.add(f"S[{column} + last] = NOTHING")
        build.chains[key] = build.watch(build.define(relink, [ME], out), for_each_player=True)

    def loop(out: Block, visit: Visit) -> None:
        card, following = scope.local(), scope.local()
        _unless_kept(out, build.chains[key], invoke(written_later(relink), ME))
        out.let(following, snip("S[{} + {}]", column, ME).noting(*map(Reads, cards.piles)))
        with out.loop("while {}", following):
            out.let(card, following)
            out.let(following, "S[{} + {}]", column, card)
            visit(card)

    chain = Sequence(values.CARD, loop, cards.piles)

    def narrowed(passes: OfItem) -> Sequence | None:
        code = passes(_CARD)
        if not _is_printed(build, code) or not ((zone, code) in build.chains or _has_spare_bits(build)):
            return None
        return chained(scope, zone, derived.filtered(scope, chain, passes), code)

    return chain if test else evolve(chain, narrowed=narrowed)


def surveyed(scope: Scope, code: Snippet) -> Snippet:
    """Code for a survey, or none if it would differ from one option to the next."""
    build = scope.build
    if not scope.offering or scope.me != ME or {*code.facts.free_locals()} - {ME.text}:
        return EMPTY
    if code not in build.surveys:
        if not _has_spare_bits(build):
            return EMPTY
        number, out = len(build.surveys), Block()
        taking = build.define(f"take_survey_{number}", [ME], [snip("return {}", code)])
        build.surveys[code] = bit = build.watch(taking, for_each_player=True)
        cell = snip("S[SURVEY_{} + {}]", number, ME)
        _unless_kept(out, bit, snip("{} = {}", cell, invoke(taking, ME)))
        out.write("return {}", cell)
        build.define(f"survey_{number}", [ME], out)
    return invoke(written_later(f"survey_{list(build.surveys).index(code)}"), ME)


def _unless_kept(out: Block, bit: int, line: Snippet) -> None:
    with out.under("if not S[FRESH] & {} * {}", ME, bit):
        out.add(snip("S[FRESH] |= {} * {}", ME, bit), line)


def _has_spare_bits(build: Build) -> bool:
    return sum(build.watched).bit_length() + build.seats.count <= MOST_BITS


def _is_printed(build: Build, test: Snippet) -> bool:
    """Whether a test of a card reads nothing that play is likely to change, and can't fail."""
    facts, plain = test.facts.reached(), [build.catalog.quantities[each] for each in build.plain_stats]
    reads = (each.what for each in facts.of(Reads))
    return (
        {*test.facts.free_locals()} <= {_CARD.text, ME.text}
        and not any(isinstance(each, Trait) for each in facts)
        and all(isinstance(x, Setting | Printed) or x is Aspect.FACE or x in plain for x in reads)
    )
